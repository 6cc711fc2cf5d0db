#pragma once

#include "camscope/model/legend.h"
#include "core/rigs/room/camera_byte.h"

namespace camscope::room {

namespace legend {
inline constexpr LegendEntry player{"Player", hue::green};
inline constexpr LegendEntry currentRoom{"The player's room", hue::yellow};
inline constexpr LegendEntry snapByte{"Byte that snaps", hue::blue};
inline constexpr LegendEntry easeByte{"Byte 13: never snaps", hue::blue, true};
inline constexpr LegendEntry post{"Byte 3 and its post", hue::purple};
inline constexpr LegendEntry otherByte{"Byte with no effect", hue::grey};
inline constexpr LegendEntry noCamera{"Room with no camera", hue::grey, true};
inline constexpr LegendEntry snap = common::snap;
inline constexpr LegendEntry spring{"Spring", hue::sky};
inline constexpr LegendEntry wanted{"Wanted height and place", hue::sky, true};
inline constexpr LegendEntry clearProbe{"Clear probe", hue::green, true};
inline constexpr LegendEntry blockedProbe{"Blocked probe", hue::vermilion};
} // namespace legend

namespace layer {
inline constexpr Layer player{"Player", "A figure at the player's place, facing his way"};
inline constexpr Layer rooms{"Rooms", "Each room's box, in the colour of its byte"};
inline constexpr Layer floors{"Floors", "The bottom of each box, lit in the player's room"};
inline constexpr Layer roomLabels{"Room labels", "Each room's number, byte and height", false};
inline constexpr Layer posts{"Posts", "Where the fixed cameras stand", false};
inline constexpr Layer spring{"Spring", "The follow camera's own eye, its velocity, and the jump of a snap",
                              false};
inline constexpr Layer wanted{"Wanted height", "The height and the place that the spring is heading for",
                              false};
inline constexpr Layer probes{"Wall probes",
                              "The feelers, and each other probe of this frame that met a wall", false};
inline constexpr Layer otherProbes{"Other clear probes", "The rest of this frame's probes", false, false};
} // namespace layer

constexpr LegendEntry legendEntryOf(ByteKind kind) {
    switch (kind) {
    case ByteKind::Snap:
        return legend::snapByte;
    case ByteKind::Ease:
        return legend::easeByte;
    case ByteKind::Post:
        return legend::post;
    case ByteKind::Other:
        break;
    }
    return legend::otherByte;
}

} // namespace camscope::room
