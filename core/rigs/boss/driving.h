#pragma once

#include "core/model/run/controls.h"
#include "core/rigs/boss/frame.h"

namespace camscope::boss {

inline constexpr std::array<ControlHelp, 10> controlHelp{{
    {Control::LeftStick, "Walk the player, or move the boss if it is selected"},
    {Control::RightStick, "Schemes A: zoom. Sideways: sway, where enabled"},
    {Control::L1, "Schemes A: sway. B: ease in"},
    {Control::R1, "Schemes A: sway. B: zoom in"},
    {Control::L2, "Ease out"},
    {Control::R2, "Schemes A: ease in. B: zoom out"},
    {Control::South, "Quake, while held"},
    {Control::East, "The boss dies"},
    {Control::West, "Next scheme: A-1, A-2, B-1, B-2"},
    {Control::North, "The boss dashes a quarter turn round the player"},
}};

/// The left stick walks the player, or else moves the boss.
void driveFrame(const Controls& controls, bool movesBoss, Frame& frame);

} // namespace camscope::boss
