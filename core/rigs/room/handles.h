#pragma once

#include "camscope/model/handle.h"

namespace camscope::room {

void addFrameHandles(const Moment& moment, std::vector<Handle>& handles);

} // namespace camscope::room
