#pragma once

#include "camscope/model/orientation.h"
#include "camscope/model/rig.h"

/// The camera of a log that names none. It only shows what was recorded.
namespace camscope::logged {

constexpr std::size_t maxFieldCount = 4096;

inline constexpr std::array<std::string_view, 6> cameraColumns{"eye.x",     "eye.y",     "eye.z",
                                                               "look_at.x", "look_at.y", "look_at.z"};

/// One of those, or the field of view.
bool isCameraColumn(std::string_view name);

/// Gives `recording` a rig made for its columns, the provenance Recorded, and a lane for its camera's gaps.
/// `earlier` is used again if it suits them, so that a log that grows keeps its rig.
void attachCamera(Recording& recording, Orientation orientation,
                  const std::shared_ptr<const CameraModel>& earlier = {});

/// Makes that lane anew.
void markGaps(Recording& recording);

/// Whether it has all of `cameraColumns`.
bool hasCamera(const Recording& recording);

} // namespace camscope::logged
