#pragma once

#include "core/model/run/event.h"

class QPainter;

namespace camscope {

class TimeAxis;

/// The timeline's row of events: a tick where each begins, and a line for as long as it lasts.
class EventMarks {
public:
    static constexpr int height = 15;

    /// In the order of their first frames.
    void set(EventList events) { m_events = std::move(events); }

    void paint(QPainter& painter, const TimeAxis& axis, int top) const;

    /// Those whose ticks are near `x`, the nearest first. With none, those that last through it.
    std::vector<const Event*> eventsAt(const TimeAxis& axis, double x) const;

private:
    EventList m_events;
};

} // namespace camscope
