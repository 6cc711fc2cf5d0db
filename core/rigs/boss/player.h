#pragma once

#include "core/rigs/boss/frame.h"

namespace camscope::boss {

/// ControlMove: reads the left stick relative to the picture that the last frame left.
void stepPlayer(const Parameters& parameters, const Inputs& inputs, State& state);

} // namespace camscope::boss
