#pragma once

#include "core/rigs/room/context.h"

namespace camscope::room {

/// The lead that the look-at is heading for.
constexpr Word leadWanted(const Player& player) {
    return 150 * player.speed;
}

/// Moves the follow camera's look-at. `reach` is the spring's distance from the player over the ground.
void leadPlayer(const Context& context, Word reach, State& state);

/// Moves a post's look-at.
void watchFromPost(const Context& context, State& state);

} // namespace camscope::room
