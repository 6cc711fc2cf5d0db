#pragma once

#include "camscope/model/recording.h"

/// Quantities that are worked out from the camera's view, whatever columns give that.
namespace camscope::viewed {

/// In pixels right of and above the middle of a picture 1080 high.
constexpr std::string_view subjectX = "subject_screen.x";
constexpr std::string_view subjectY = "subject_screen.y";

constexpr std::string_view subjectSpeed = "subject_speed"; ///< In the game's units a frame.

/// In degrees. The yaw is not wrapped.
constexpr std::string_view yaw = "view_yaw";
constexpr std::string_view pitch = "view_pitch";
constexpr std::string_view roll = "view_roll";
constexpr std::string_view fov = "view_fov";

constexpr std::string_view frameTime = "frame_ms";

/// Those that `recording` knows enough for.
std::vector<std::string_view> namesFor(const Recording& recording);

/// Nothing unless `name` is one of those. It takes a run over the recording.
std::optional<Column> columnOf(const Recording& recording, std::string_view name);

} // namespace camscope::viewed
