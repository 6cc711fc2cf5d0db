#pragma once

#include "camscope/model/legend.h"
#include "core/rigs/boss/frame.h"

namespace camscope::boss {

namespace legend {
inline constexpr LegendEntry player{"Player", hue::green};
inline constexpr LegendEntry boss{"Boss", hue::purple};
inline constexpr LegendEntry target{"Bearing to the boss", hue::sky, true};
inline constexpr LegendEntry heading{"Heading and turn limit; catching up", hue::yellow};
inline constexpr LegendEntry doubled{"Catching up at double rate", hue::yellow, true};
inline constexpr LegendEntry range{"MoveTransfer's range; easing along it", hue::sky};
inline constexpr LegendEntry scripted{"Scripted mode", hue::purple, true};
inline constexpr LegendEntry quake = common::quake;
inline constexpr LegendEntry quakePending{"Quake, left pending", hue::violet, true};
inline constexpr LegendEntry fieldCamera{"Camera 1 (field)", hue::grey};
inline constexpr LegendEntry bossCamera{"Camera 2 (boss)", hue::blue};
inline constexpr LegendEntry eventCamera{"Camera 3 (event)", hue::blue, true};
} // namespace legend

namespace layer {
inline constexpr Layer figures{"Player and boss", "A figure for each. The boss's size is made up"};
inline constexpr Layer bearing{"Line to the boss", "From the player to the boss: the heading's target"};
inline constexpr Layer turn{"Heading", "The heading, the turn limit on each side, and what is left to turn",
                            false};
inline constexpr Layer range{"MoveTransfer", "The line that the eye zooms along, from near to far", false};
inline constexpr Layer quake{"Quake", "From the steady view to the shaken one", false};
inline constexpr Layer cameras{"Three cameras", "The game's cameras, with a ring on the active one", false};
} // namespace layer

constexpr LegendEntry legendEntryOf(CameraSlot id) {
    if (id == CameraSlot::Field)
        return legend::fieldCamera;
    return id == CameraSlot::Boss ? legend::bossCamera : legend::eventCamera;
}

} // namespace camscope::boss
