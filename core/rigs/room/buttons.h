#pragma once

#include "core/rigs/room/context.h"

namespace camscope::room {

/// Starts a glance, moves one, and answers R1, whose reset it returns. `pressed` went down on this frame.
std::optional<Reset> answerButtons(const Context& context, Flags pressed, State& state);

} // namespace camscope::room
