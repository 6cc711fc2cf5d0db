#pragma once

#include "core/model/run/controls.h"
#include "core/rigs/room/frame.h"

namespace camscope::room {

inline constexpr std::array<ControlHelp, 10> controlHelp{{
    {Control::LeftStick, "Walk or run, as the camera sees it"},
    {Control::RightStick, "Rise and sink"},
    {Control::L1, "Glance up"},
    {Control::L2, "Glance left"},
    {Control::R2, "Glance right"},
    {Control::R1, "Put the camera behind the player"},
    {Control::South, "End a cinematic"},
    {Control::East, "Enter the room again"},
    {Control::West, "Give the room the next byte"},
    {Control::North, "Start the level here"},
}};

/// Our own way of moving the player; the game's is no part of the rig.
void driveFrame(const Controls& controls, Frame& frame);

} // namespace camscope::room
