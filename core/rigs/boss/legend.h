#pragma once

#include "camscope/model/legend.h"
#include "camscope/rigs/boss/frame.h"

namespace camscope::boss {

namespace meaning {
inline constexpr Meaning player{"Player", hue::green};
inline constexpr Meaning boss{"Boss", hue::vermilion};
inline constexpr Meaning target{"Bearing to the boss", hue::vermilion, true};
inline constexpr Meaning heading{"Heading and turn limit; catching up", hue::yellow};
inline constexpr Meaning doubled{"Catching up at double rate", hue::yellow, true};
inline constexpr Meaning range{"MoveTransfer's range; easing along it", hue::sky};
inline constexpr Meaning scripted{"Scripted mode", hue::sky, true};
inline constexpr Meaning quake{"Quake", hue::orange};
inline constexpr Meaning quakePending{"Quake, left pending", hue::orange, true};
inline constexpr Meaning fieldCamera{"Camera 1 (field)", hue::grey};
inline constexpr Meaning bossCamera{"Camera 2 (boss)", hue::blue};
inline constexpr Meaning eventCamera{"Camera 3 (event)", hue::purple};
} // namespace meaning

namespace layer {
inline constexpr Layer figures{"Player and boss", "A figure for each. The boss's size is made up"};
inline constexpr Layer bearing{"Line to the boss", "From the player to the boss: the heading's target"};
inline constexpr Layer turn{"Heading", "The heading, the turn limit on each side, and what is left to turn",
                            false};
inline constexpr Layer range{"MoveTransfer", "The line that the eye zooms along, from near to far", false};
inline constexpr Layer quake{"Quake", "From the steady view to the shaken one", false};
inline constexpr Layer cameras{"Three cameras", "The game's cameras, with a ring on the active one", false};
} // namespace layer

constexpr const Meaning* meaningOf(CameraId id) {
    if (id == CameraId::Field)
        return &meaning::fieldCamera;
    return id == CameraId::Boss ? &meaning::bossCamera : &meaning::eventCamera;
}

} // namespace camscope::boss
