#pragma once

#include "camscope/model/recording.h"

namespace camscope {

/// Worked out from the columns of the eye and the look-at, in the game's units and frames.
namespace motion {
constexpr std::string_view speed = "eye_speed";
constexpr std::string_view acceleration = "eye_acceleration";
constexpr std::string_view distance = "eye_distance";
} // namespace motion

/// All that can be plotted or searched: the eye's motion, the columns, and the parameters and inputs of the
/// groups in use. The names last as long as `recording`.
std::vector<std::string_view> quantityNames(const Recording& recording);

/// A quantity's value on every frame, or nothing if `recording` has none of that name. The rig is not run, so
/// state is there only if it has a column.
std::optional<Column> findQuantity(const Recording& recording, std::string_view name);

} // namespace camscope
