#include "widgets/timeline/event_marks.h"

#include "core/model/run/event_legend.h"
#include "widgets/common/theme.h"
#include "widgets/timeline/time_axis.h"

#include <QPainter>

namespace camscope {

void EventMarks::paint(QPainter& painter, const TimeAxis& axis, int top) const {
    const auto pixel = [&](double frame) {
        return static_cast<int>(
            std::clamp<double>(axis.xOf(frame), axis.left() - 3, axis.left() + axis.width() + 3));
    };
    painter.save();
    painter.setClipRect(axis.left(), top, axis.width(), height);
    // Many events can fall on one pixel, which is painted once for each kind.
    std::map<EventKind, std::pair<int, int>> painted;
    for (const Event& event : m_events) {
        for (const FrameRange frames : occurrencesOf(event)) {
            const std::pair span(pixel(frames.first + 0.5), pixel(frames.last + 1.0));
            if (std::exchange(painted[event.kind], span) == span)
                continue;
            const LegendEntry entry = legendEntryOf(event.kind);
            const QColor colour = theme::colourOf(entry);
            const int width = std::max(1, span.second - span.first);
            if (entry.isUsual) {
                painter.fillRect(span.first, top + height - 3, width, 2, theme::translucent(colour, 150));
            } else {
                painter.fillRect(span.first, top + 5, width, 2, colour);
                painter.fillRect(span.first - 1, top + 2, 2, 9, colour);
            }
        }
    }
    painter.restore();
}

std::vector<const Event*> EventMarks::eventsAt(const TimeAxis& axis, double x) const {
    constexpr double reach = 4;
    const auto distance = [&](const Event* event) {
        return std::abs(axis.xOf(event->frames.first + 0.5) - x);
    };
    std::vector<const Event*> starting;
    std::vector<const Event*> lasting;
    for (const Event& event : m_events) {
        if (distance(&event) <= reach && !legendEntryOf(event.kind).isUsual)
            starting.push_back(&event);
        else if (event.frames.contains(axis.frameAt(x)))
            lasting.push_back(&event);
    }
    std::ranges::stable_sort(starting, {}, distance);
    return starting.empty() ? lasting : starting;
}

} // namespace camscope
