#pragma once

#include "camscope/model/frames.h"

#include <QString>

namespace camscope {

/// Maps a stretch of frames onto a row of pixels. Frame N fills the span from N to N + 1.
class TimeAxis {
public:
    /// Shows all of `frameCount` frames.
    void reset(FrameIndex frameCount);
    /// Keeps the stretch that is shown, unless that was everything.
    void setFrameCount(FrameIndex frameCount);
    void setPixels(int left, int width);

    double xOf(double frame) const { return m_left + (frame - m_first) * m_width / m_span; }

    /// The nearest frame of the recording.
    FrameIndex frameAt(double x) const;

    /// Zooms in by `factor`, keeping the frame at `x` there.
    void zoom(double factor, double x);
    void scrollTo(double firstFrame);

    /// Scrolls if it must for `frame` to be in view, and says whether it did.
    bool reveal(FrameIndex frame);

    double first() const { return m_first; }
    double span() const { return m_span; }
    int left() const { return m_left; }
    int width() const { return m_width; }

    static constexpr int tickSpacing = 64;

    /// A round number of frames that takes at least `pixels`.
    FrameIndex tickStep(int pixels = tickSpacing) const;

private:
    FrameIndex m_frameCount = 1;
    double m_first = 0;
    double m_span = 1;
    int m_left = 0;
    int m_width = 1;
};

/// Minutes and seconds, as in "1:05.25".
QString clockText(double seconds, int decimals);

/// A round number of seconds that is at least `least`.
double roundSeconds(double least);

} // namespace camscope
