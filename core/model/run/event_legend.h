#pragma once

#include "core/model/data/stock_lane.h"
#include "core/model/level/contacts.h"
#include "core/model/run/event.h"

namespace camscope {

/// The colour of an event in lists, on the timeline and on the eye's path.
constexpr LegendEntry legendEntryOf(EventKind kind) {
    switch (kind) {
    case EventKind::Snap:
    case EventKind::Cut:
        return common::snap;
    case EventKind::Hitch:
        return {"Long frame", hue::grey};
    case EventKind::Occlusion:
        return contacts::occlusionEntry;
    case EventKind::Shake:
    case EventKind::Quake:
        return common::quake;
    case EventKind::Clamp:
        return {.label = "Held by a limit", .colour = hue::blue, .isUsual = true};
    case EventKind::Lockout:
        return {"Locked out", hue::purple};
    case EventKind::KnockOut:
        return stocks::knockedOut;
    case EventKind::Found:
        return {"Found", hue::white};
    default:
        return {"Problem", hue::vermilion};
    }
}

} // namespace camscope
