#pragma once

#include "core/rigs/room/context.h"

namespace camscope::room {

/// How far the spring may be above or below its height.
constexpr Word heightBand = 1512;

/// The game's follow step (0x80027304): moves the spring and the look-at. The player is active if he has
/// speed or has moved.
Motion follow(const Context& context, bool isActive, State& state, FollowIntermediates& intermediates);

} // namespace camscope::room
