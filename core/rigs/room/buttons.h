#pragma once

#include "core/rigs/room/context.h"

namespace camscope::room {

/// Starts a glance (0x8002729C) or moves one (0x800247FC), and returns the reset that R1 makes. `pressed` has
/// the buttons that went down on this frame.
std::optional<Reset> answerButtons(const Context& context, Flags pressed, State& state);

} // namespace camscope::room
