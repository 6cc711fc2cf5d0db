#pragma once

#include "camscope/model/rig.h"

namespace camscope::boss {

Explanation explainFrame(const Moment& moment);

} // namespace camscope::boss
