#pragma once

#include "core/rigs/match/subjects.h"

namespace camscope::match {

/// Moves the single-player zoom by the C-stick, and returns the stick value that it acted on.
float controlZoom(const Parameters& parameters, const Inputs& inputs, State& state);

/// Unzoomed, remembers the eye's distance. Zoomed, pulls the main targets toward the player or the Sandbag,
/// and returns that subject's slot.
std::optional<int> applyZoom(const Parameters& parameters, const Inputs& inputs, Subjects& subjects,
                             State& state);

} // namespace camscope::match
