#pragma once

#include "core/rigs/room/context.h"

namespace camscope::room {

/// The lead that the look-at is heading for.
constexpr Word leadWanted(const Player& player) {
    constexpr Word leadPerSpeed = 150;
    return leadPerSpeed * player.speed;
}

/// Moves the follow camera's look-at. `reach` is the spring's distance from the player over the ground.
void leadPlayer(const Context& context, Word reach, State& state);

/// Moves a post's look-at (0x800249CC).
void watchFromPost(const Context& context, State& state);

} // namespace camscope::room
