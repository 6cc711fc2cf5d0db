#pragma once

#include "camscope/model/recording.h"

namespace camscope {

/// When each frame of a recording was shown: by a clock column, or else at a rate. Copies share their cells.
class Timebase {
public:
    /// What a source that says nothing of time is played at.
    static constexpr double assumedRate = 60;

    explicit Timebase(double framesPerSecond = assumedRate) : m_rate(framesPerSecond) {}

    /// Time never stands still or runs back here. Rows on which the clock has a gap or has not moved share
    /// out its next step, and one on which it runs back takes a usual step.
    explicit Timebase(const Recording& recording);

    bool hasClock() const { return m_seconds != nullptr; }

    /// False if `assumedRate` stands in for a clock and a rate.
    bool isKnown() const { return m_isKnown; }

    /// In frames a second. For a clock it is the usual rate, which leaves long frames out.
    double rate() const { return m_rate; }

    /// Since frame 0. Past either end, time goes on at the rate.
    double secondsAt(FrameIndex frame) const;

    /// The frame that is on screen then. It may be past the last, but is not before the first.
    FrameIndex frameAt(double seconds) const;
    FrameIndex frameAfter(FrameIndex frame, double seconds) const {
        return frameAt(secondsAt(frame) + seconds);
    }

private:
    double m_rate = assumedRate;
    bool m_isKnown = true;
    std::shared_ptr<const std::vector<double>> m_seconds;
};

/// The source's own rate, in round figures and within what players take.
double videoRateFor(const Timebase& timebase);

/// The frame that each picture of a video of `frames` shows. Throws an Error if they would be too many.
std::vector<FrameIndex> framesAtRate(const Timebase& timebase, FrameRange frames, double rate);

/// How far `clock` has gone from row `from` to row `to`, in its own unit and with no digit lost.
double ticksBetween(const Column& clock, FrameIndex from, FrameIndex to);

} // namespace camscope
