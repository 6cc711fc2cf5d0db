#pragma once

#include "camscope/model/handle.h"

namespace camscope::match {

void addFrameHandles(const Moment& moment, std::vector<Handle>& handles);

} // namespace camscope::match
