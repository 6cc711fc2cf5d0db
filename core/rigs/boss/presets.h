#pragma once

#include "camscope/model/rig.h"

namespace camscope::boss {

/// Each boss's camera settings. What its script does during the fight is left to the commands.
std::span<const Preset> presets();

} // namespace camscope::boss
