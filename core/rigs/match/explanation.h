#pragma once

#include "camscope/model/rig.h"

namespace camscope::match {

Explanation explainFrame(const Moment& moment);

} // namespace camscope::match
