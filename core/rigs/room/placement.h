#pragma once

#include "core/rigs/room/context.h"

namespace camscope::room {

/// Puts the spring behind the player, or failing that in front or to a side. With no free spot it changes
/// nothing.
Reset orderedReset(const Context& context, State& state);

/// Puts the spring on the nearest free one of sixteen spots round the player, if there is one.
Reset nearestReset(const Context& context, State& state);

/// The snap: starts the follow camera afresh, view and all.
Reset setUpFollow(const Context& context, State& state);

/// Takes the eye from the spring, and keeps it inside the rooms.
EyePlace placeEye(const Context& context, State& state);

} // namespace camscope::room
