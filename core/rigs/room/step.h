#pragma once

#include "core/rigs/room/intermediates.h"

namespace camscope::room {

/// One frame of the camera (the game's function at 0x8002953C). It has a result for every value that the
/// fields accept, so it never faults. If `log` is given, it receives each segment that is traced.
Intermediates step(const Parameters& parameters, const Inputs& inputs, const World& world, State& state,
                   ProbeLog* log = nullptr);

/// The same, in the world of the rooms' boxes.
Intermediates step(Frame& frame, ProbeLog* log = nullptr);

/// The intermediate values of the step that starts from `before`.
Intermediates intermediatesOf(const Frame& before, ProbeLog* log = nullptr);

} // namespace camscope::room
