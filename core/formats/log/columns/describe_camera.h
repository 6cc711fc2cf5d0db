#pragma once

#include "core/formats/log/columns/find_camera.h"

#include <functional>

namespace camscope {

/// Says how each part of the camera was read, and warns of what was not. `conventionReason` is such as "as
/// --convention says".
void describeCamera(const FoundCamera& found, std::string_view conventionReason, SourceInfo& source);

/// Warns of the first frame whose numbers make no rotation, and of the first on which the clock fails to go
/// forward. `locate` says where a frame is, as in "line 12".
void warnOfBadRows(Recording& recording, const std::function<std::string(FrameIndex)>& locate);

} // namespace camscope
