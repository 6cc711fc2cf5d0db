#pragma once

#include "camscope/model/rig.h"

namespace camscope::match {

void drawFrame(const FrameSnapshot& snapshot, Shapes& shapes);

} // namespace camscope::match
