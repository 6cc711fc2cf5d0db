#pragma once

#include "camscope/model/rig.h"

namespace camscope::boss {

void drawFrame(const Moment& moment, Shapes& shapes);

} // namespace camscope::boss
