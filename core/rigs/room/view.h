#pragma once

#include "core/rigs/room/frame.h"

namespace camscope::room {

/// Turns the view to the look-at, and then by any glance. A post in use becomes the eye first.
void buildView(const Parameters& parameters, State& state);

} // namespace camscope::room
