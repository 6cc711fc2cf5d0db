#pragma once

#include "camscope/model/rig.h"

namespace camscope::boss {

const Rig& rig();

} // namespace camscope::boss
