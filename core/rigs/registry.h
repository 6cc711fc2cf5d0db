#pragma once

#include "camscope/model/rig.h"

namespace camscope {

/// The built-in rigs.
std::span<const Rig* const> allRigs();

/// Throws an Error that lists the rigs if none has this name.
const Rig& requireRig(std::string_view name);

} // namespace camscope
