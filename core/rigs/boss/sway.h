#pragma once

#include "core/rigs/boss/frame.h"

namespace camscope::boss {

/// The eye's extra turn about the player after one more frame of the pad. It never drifts back by itself.
Float swayed(Arithmetic fpu, Float sway, const Pad& pad, Scheme scheme);

} // namespace camscope::boss
