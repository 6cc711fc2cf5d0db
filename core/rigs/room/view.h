#pragma once

#include "core/rigs/room/frame.h"

namespace camscope::room {

/// Turns the view to the look-at, and then by any glance (0x8001E838). If a post is in use, the eye is first
/// put on it.
void buildView(const Parameters& parameters, State& state);

} // namespace camscope::room
