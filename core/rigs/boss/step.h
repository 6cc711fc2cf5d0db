#pragma once

#include "camscope/model/fault.h"
#include "core/rigs/boss/placement.h"
#include "core/rigs/boss/turn.h"
#include "core/rigs/boss/zoom.h"

namespace camscope::boss {

/// Intermediate values of the update, which the game does not keep.
struct Intermediates {
    bool moved = false; ///< The camera was running and not locked. If not, the next three are empty.
    Zoom zoom;
    Turn turn;
    Placement placement;
    Vec4 shake; ///< The quake's offset, if one was used.
};

/// Sets up the three cameras about the player, and then does what InitBossCamera does.
void start(const Parameters& parameters, State& state);

/// One frame: the player's task, and then the boss's. After a fault, `state` is part-way through the frame.
StepResult step(const Parameters& parameters, const Inputs& inputs, State& state,
                Intermediates& intermediates);

inline StepResult step(const Parameters& parameters, const Inputs& inputs, State& state) {
    Intermediates unused;
    return step(parameters, inputs, state, unused);
}

/// The intermediate values of the step that starts from `before`.
Intermediates intermediatesOf(const Frame& before);

} // namespace camscope::boss
