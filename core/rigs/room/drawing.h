#pragma once

#include "camscope/model/rig.h"

namespace camscope::room {

void drawFrame(const Moment& moment, Shapes& shapes);

} // namespace camscope::room
