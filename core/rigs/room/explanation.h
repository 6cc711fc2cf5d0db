#pragma once

#include "camscope/model/rig.h"

namespace camscope::room {

Explanation explainFrame(const Moment& moment);

} // namespace camscope::room
