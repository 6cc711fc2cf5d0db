#include "core/model/scene/handle.h"

#include <algorithm>
#include <cmath>

namespace camscope {
namespace {

/// `distance`, shortened so that `reading` stays in `domain`. It stops one step short of an open end.
double keptIn(const Domain& domain, const Handle::Reading& reading, double distance) {
    const double step = reading.field->step;
    const double now = reading.value.number();
    const double back = domain.low + (domain.includesLow ? 0 : step) - now;
    const double on = domain.high - (domain.includesHigh ? 0 : step) - now;
    return std::clamp(distance, std::min(back, 0.0), std::max(on, 0.0));
}

/// Returns how far it went.
double move(Handle::Axis& axis, double distance, double grain) {
    if (distance == 0 || !std::isfinite(distance))
        return 0;
    const Handle::Reading first = axis.readings.front();
    const double from = first.value.number();
    if (grain > 0)
        distance = std::round((from + distance) / grain) * grain - from;
    distance = keptIn(axis.room, first, distance);
    for (const Handle::Reading& reading : axis.readings)
        distance = keptIn(reading.field->domain, reading, distance);

    std::vector<Handle::Reading> moved = axis.readings;
    for (auto& [field, value] : moved) {
        if (!std::isfinite(value.number() + distance))
            return 0;
        value = Value::nearest(field->type, value.number() + distance);
        if (!field->accepts(value))
            return 0;
    }
    axis.readings = std::move(moved);
    return axis.readings.front().value.number() - from;
}

} // namespace

Handle Handle::movedBy(Travel travel, double grain) const {
    Handle moved = *this;
    for (std::size_t i = 0; i < axes.size(); ++i) {
        const Point offset = axes[i].direction * move(moved.axes[i], travel.at(i), grain);
        moved.at = moved.at + offset;
        if (moved.edge)
            moved.edge = {moved.edge->front() + offset, moved.edge->back() + offset};
    }
    return moved;
}

std::optional<FrameRange> Handle::framesFor(FrameRange scope, FrameIndex frame) const {
    if (nature == Nature::Start)
        return FrameRange{frame, frame};
    // Dragging a moving thing should not change its past, unless the user has chosen a range.
    if (nature == Nature::Motion && scope == FrameRange{})
        scope.first = frame;
    return scope.contains(frame) ? std::optional(scope) : std::nullopt;
}

EditList Handle::edits(FrameRange frames) const {
    EditList list;
    for (const Axis& axis : axes) {
        for (const auto& [field, value] : axis.readings) {
            if (field->accepts(value))
                list.push_back({field->id, value, frames});
        }
    }
    return list;
}

Handle::Axis axisOf(const FrameSnapshot& snapshot, Point direction,
                    std::initializer_list<const void*> members) {
    Handle::Axis axis{direction, {}};
    for (const void* member : members) {
        const Field* field = snapshot.camera().schema().fieldAt(snapshot.before, member);
        axis.readings.push_back({field, snapshot.before.get(*field)});
    }
    return axis;
}

Handle::Axis keptBelow(Handle::Axis axis, double opposite) {
    if (axis.readings.front().value.number() < opposite)
        axis.room = {.high = opposite, .includesHigh = false};
    return axis;
}

Handle::Axis keptAbove(Handle::Axis axis, double opposite) {
    if (axis.readings.front().value.number() > opposite)
        axis.room = {.low = opposite, .includesLow = false};
    return axis;
}

} // namespace camscope
