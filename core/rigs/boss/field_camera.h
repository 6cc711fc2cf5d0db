#pragma once

#include "core/rigs/boss/frame.h"

/// Camera 1, as far as it goes on open ground: no walls, first person or swing behind the player.
namespace camscope::boss {

void startFieldCamera(Arithmetic fpu, State& state);

/// One frame of camera 1: the pad moves it about the player.
void followPlayer(Arithmetic fpu, const Pad& pad, State& state);

} // namespace camscope::boss
