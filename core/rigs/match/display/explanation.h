#pragma once

#include "camscope/model/rig.h"

namespace camscope::match {

Explanation explainFrame(const FrameSnapshot& snapshot);

} // namespace camscope::match
