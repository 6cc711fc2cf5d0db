#pragma once

#include "camscope/model/rig.h"
#include "camscope/rigs/room/frame.h"

namespace camscope::room {

/// The colour of a room's box.
const Meaning* outlineOf(const Parameters& parameters, const State& state, RoomNumber number);

void drawFrame(const Moment& moment, Shapes& shapes);

} // namespace camscope::room
