#pragma once

#include "camscope/model/rig.h"

namespace camscope::boss {

Explanation explainFrame(const FrameSnapshot& snapshot);

} // namespace camscope::boss
