#pragma once

#include "camscope/model/fault.h"
#include "core/rigs/boss/frame.h"

namespace camscope::boss {

/// The calls that the boss's script makes before the camera updates: every command but the change of scheme.
StepResult runCommands(const Parameters& parameters, const Inputs& inputs, State& state);

} // namespace camscope::boss
