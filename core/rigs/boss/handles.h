#pragma once

#include "camscope/model/handle.h"

namespace camscope::boss {

void addFrameHandles(const Moment& moment, std::vector<Handle>& handles);

} // namespace camscope::boss
