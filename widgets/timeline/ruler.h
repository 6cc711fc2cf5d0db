#pragma once

#include "core/model/camera/timebase.h"

class QPainter;
class QWidget;

namespace camscope {

class TimeAxis;

/// The timeline's scales: the frames, and the source's own numbers and its clock where it has them.
class Ruler {
public:
    Ruler() = default;
    Ruler(RecordingPtr recording, Timebase timebase)
        : m_recording(std::move(recording)), m_timebase(std::move(timebase)) {}

    int height() const;

    /// Along the top of `canvas`.
    void paint(QPainter& painter, const TimeAxis& axis, const QWidget& canvas) const;

private:
    void paintClock(QPainter& painter, const TimeAxis& axis, const QWidget& canvas) const;

    RecordingPtr m_recording;
    Timebase m_timebase;
};

} // namespace camscope
