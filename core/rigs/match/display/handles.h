#pragma once

#include "core/model/scene/handle.h"

namespace camscope::match {

void addFrameHandles(const FrameSnapshot& snapshot, std::vector<Handle>& handles);

} // namespace camscope::match
