#pragma once

#include "camscope/model/rig.h"

namespace camscope::room {

Explanation explainFrame(const FrameSnapshot& snapshot);

} // namespace camscope::room
