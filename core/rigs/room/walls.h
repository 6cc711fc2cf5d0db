#pragma once

#include "core/rigs/room/context.h"

namespace camscope::room {

struct Feel {
    Vector push; ///< Away from what was touched.
    bool touched = false;
};

/// Feels ahead of the spring and to both sides. Ahead is along `heading`, or else toward the player.
Feel feelForWalls(const Context& context, const Vector& spring, const Vector& heading);

/// The line to the spring from the player, or from just ahead of him while he has speed.
Trace traceSight(const Context& context, const Vector& spring);

} // namespace camscope::room
