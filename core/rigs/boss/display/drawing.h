#pragma once

#include "camscope/model/rig.h"

namespace camscope::boss {

void drawFrame(const FrameSnapshot& snapshot, Shapes& shapes);

} // namespace camscope::boss
