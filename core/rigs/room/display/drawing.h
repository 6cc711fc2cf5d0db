#pragma once

#include "camscope/model/rig.h"
#include "core/rigs/room/frame.h"

namespace camscope::room {

/// The colour of a room's box.
LegendEntry outlineOf(const Parameters& parameters, const State& state, RoomNumber number);

void drawFrame(const FrameSnapshot& snapshot, Shapes& shapes);

} // namespace camscope::room
