#pragma once

#include "core/rigs/match/subjects.h"

namespace camscope::match {

/// Moves the single-player zoom by the C-stick (0x8002B0E0), and returns the stick value that it acted on.
float controlZoom(const Parameters& parameters, const Inputs& inputs, State& state);

/// With no zoom, records the eye's distance. With zoom, pulls the main targets toward the player or the
/// Sandbag (0x8002B1F8), and returns that subject's slot.
std::optional<int> applyZoom(const Parameters& parameters, const Inputs& inputs, Subjects& subjects,
                             State& state);

} // namespace camscope::match
