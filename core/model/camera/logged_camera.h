#pragma once

#include "camscope/model/camera_layout.h"
#include "camscope/model/rig.h"

/// The camera of a log that names no rig, or of a program or a guest. It only shows what was recorded.
namespace camscope::logged {

constexpr std::size_t maxFieldCount = 4096;

inline constexpr std::array<std::string_view, 6> cameraColumns{"eye.x",     "eye.y",     "eye.z",
                                                               "look_at.x", "look_at.y", "look_at.z"};

/// One of those, or the field of view.
bool isCameraColumn(std::string_view name);

/// Gives `recording` a camera made for its columns, which it then plays back, and a lane for that camera's
/// gaps. A layout with no columns stands for those above. `earlier` is used again if it suits, so that a log
/// that grows keeps its camera.
void attachCamera(Recording& recording, CameraLayout layout,
                  const std::shared_ptr<const CameraModel>& earlier = {});

/// Makes that lane anew.
void markGaps(Recording& recording);

/// How the columns of `recording` make a camera. For a rig's, they are its eye, look-at and field of view.
CameraLayout layoutOf(const Recording& recording);

/// Whether it has an eye, at least.
bool hasCamera(const Recording& recording);

} // namespace camscope::logged
