#pragma once

#include "core/model/scene/handle.h"

namespace camscope::room {

void addFrameHandles(const FrameSnapshot& snapshot, std::vector<Handle>& handles);

} // namespace camscope::room
