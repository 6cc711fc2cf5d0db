#pragma once

#include "camscope/model/stepper.h"
#include "core/model/run/event.h"

#include <functional>
#include <stop_token>

namespace camscope {

/// The events and the eye's path of a run, up to where it stopped.
struct Walk {
    EventList events;                  ///< The rig's and the diagnosis's, in the order of their first frames.
    std::vector<Vec3<double>> eyePath; ///< A point for each frame that ran. It is NaN in a gap.
    std::optional<RunFault> fault;
    std::vector<std::string> hints; ///< On levels that seem to be misplaced.
};

/// Runs the rig until the end, a fault or `stop`, and shows `visit` each frame as its step left it.
Walk walkRun(const Recording& recording, const EditList& edits, const std::stop_token& stop = {},
             const std::function<void(const FrameData&)>& visit = {}, const Levels& levels = {});

/// The faults among `events`, with the one that shows most on screen first.
EventList problemsAmong(const EventList& events);

/// An event of `kind` for each of `ranges`, which says how long it lasts.
EventList eventsOver(std::span<const FrameRange> ranges, EventKind kind);

inline EventList differenceEvents(std::span<const FrameRange> ranges) {
    return eventsOver(ranges, EventKind::Difference);
}

/// Two lists in frame order as one.
EventList mergeEvents(EventList events, EventList others);

} // namespace camscope
