#pragma once

#include "camscope/model/fault.h"
#include "camscope/rigs/boss/placement.h"
#include "camscope/rigs/boss/turn.h"
#include "camscope/rigs/boss/zoom.h"

namespace camscope::boss {

/// The update's numbers in between, which the game does not keep.
struct Workings {
    bool moved = false; ///< The camera was running and not locked. If not, the next three are empty.
    Zoom zoom;
    Turn turn;
    Placement placement;
    Vec4 shake; ///< The quake's offset, if one was used.
};

/// Sets up the three cameras about the player, and then does what InitBossCamera does.
void start(const Parameters& parameters, State& state);

/// One frame: the player's task, and then the boss's. After a fault, `state` is part-way through the frame.
StepResult step(const Parameters& parameters, const Inputs& inputs, State& state, Workings& workings);

inline StepResult step(const Parameters& parameters, const Inputs& inputs, State& state) {
    Workings unused;
    return step(parameters, inputs, state, unused);
}

/// The workings of the step that starts from `before`.
Workings workingsOf(const Frame& before);

} // namespace camscope::boss
