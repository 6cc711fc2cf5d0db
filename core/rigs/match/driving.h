#pragma once

#include "core/model/run/controls.h"
#include "core/rigs/match/frame.h"

namespace camscope::match {

inline constexpr std::array<ControlHelp, 5> controlHelp{{
    {Control::LeftStick, "Move the selected subject"},
    {Control::RightStick, "C-stick: zoom, with single_player on"},
    {Control::South, "Quake, while held"},
    {Control::East, "Snap to the targets"},
    {Control::West, "Next state: Active, Inactive, Auto"},
}};

/// Moves the subject in `chosen`, or else the first that is present. The others stand still.
void driveFrame(const Controls& controls, std::optional<int> chosen, Frame& frame);

} // namespace camscope::match
