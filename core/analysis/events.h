#pragma once

#include "camscope/model/event.h"
#include "camscope/model/recording.h"

#include <stop_token>

namespace camscope {

/// The rig's events and the eye's pops, in the order of their first frames. It runs the rig over the whole
/// recording; a fault or `stop` ends the list there.
EventList findEvents(const Recording& recording, const EditList& edits = {},
                     const std::stop_token& stop = {});

/// An event of `kind` for each of `ranges`, which says how long it lasts.
EventList eventsOver(std::span<const FrameRange> ranges, EventKind kind);

inline EventList differenceEvents(std::span<const FrameRange> differing) {
    return eventsOver(differing, EventKind::Difference);
}

/// Two lists in frame order as one.
EventList mergeEvents(EventList events, EventList others);

} // namespace camscope
