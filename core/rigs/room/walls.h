#pragma once

#include "core/rigs/room/context.h"

namespace camscope::room {

struct Feel {
    Vector push; ///< Away from what was touched.
    bool touched = false;
};

/// Probes for walls ahead of the spring and to both sides (0x800263C4). Ahead is along `heading`, or toward
/// the player if that is zero.
Feel feelForWalls(const Context& context, const Vector& spring, const Vector& heading);

/// Traces the line of sight to the spring (0x80026914): from the player, or from just ahead of him while he
/// has speed.
Trace traceSight(const Context& context, const Vector& spring);

} // namespace camscope::room
