#pragma once

#include "core/rigs/match/framing.h"
#include "core/rigs/match/targets.h"

namespace camscope::match {

struct Rates {
    float lookAt = 0;
    float eye = 0;
};

/// Intermediate values for the main transform, which the game keeps on its stack.
struct Intermediates {
    Framing framing;
    bool held = false; ///< The targets were left as they were, so `aim` is empty.
    Aim aim;
    float zoomDrive = 0;
    std::optional<int> zoomFocus;
    Rates rates;
};

/// One frame of the camera: the game's function at 0x8002B3D4, or 0x8002F3AC with a snap. After a fault,
/// `state` is part-way through the frame.
StepResult step(const Parameters& parameters, const Inputs& inputs, State& state,
                Intermediates& intermediates);

inline StepResult step(const Parameters& parameters, const Inputs& inputs, State& state) {
    Intermediates unused;
    return step(parameters, inputs, state, unused);
}

/// The intermediate values of the step that starts from `before`.
Intermediates intermediatesOf(const Frame& before);

} // namespace camscope::match
