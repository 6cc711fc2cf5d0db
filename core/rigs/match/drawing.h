#pragma once

#include "camscope/model/rig.h"

namespace camscope::match {

void drawFrame(const Moment& moment, Shapes& shapes);

} // namespace camscope::match
