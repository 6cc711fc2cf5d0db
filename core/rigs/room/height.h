#pragma once

#include "core/rigs/room/context.h"

namespace camscope::room {

/// The spring is at its height when it is no farther from it than this.
constexpr Word nearEnough = 64;

/// The vertical push of a spring frame. Nothing if the spring was in a wall and a reset has freed it.
std::optional<Word> verticalPush(const Context& context, State& state, FollowIntermediates& intermediates);

} // namespace camscope::room
