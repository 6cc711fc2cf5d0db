#pragma once

#include "core/rigs/room/context.h"

namespace camscope::room {

/// The game's reset (0x80026DDC): puts the spring behind the player, or failing that in front or to a side.
/// If none of those places is free it changes nothing.
Reset orderedReset(const Context& context, State& state);

/// Puts the spring on the nearest free one of sixteen spots round the player, if there is one.
Reset nearestReset(const Context& context, State& state);

/// The snap (0x80025E90): starts the follow camera afresh, and rebuilds the view.
Reset setUpFollow(const Context& context, State& state);

/// Takes the eye from the spring, and keeps it inside the rooms.
EyePlace placeEye(const Context& context, State& state);

} // namespace camscope::room
