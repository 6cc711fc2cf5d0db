#pragma once

#include "camscope/model/orientation.h"
#include "camscope/model/rig.h"

/// The stand-in rig of a log that names none. It only shows what was recorded.
namespace camscope::logged {

constexpr std::size_t maxFieldCount = 4096;

inline constexpr std::array<std::string_view, 6> cameraColumns{"eye.x",     "eye.y",     "eye.z",
                                                               "look_at.x", "look_at.y", "look_at.z"};

/// Gives `recording` a rig made for its columns, the standing Recorded, and a lane for its camera's gaps.
void attachRig(Recording& recording, Orientation orientation);

/// Whether it has all of `cameraColumns`.
bool hasCamera(const Recording& recording);

} // namespace camscope::logged
