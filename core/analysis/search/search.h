#pragma once

#include "camscope/model/recording.h"

namespace camscope {

/// The ranges in which `expression` holds, in order. It never holds where a value that it reads is a gap.
/// Throws an Error that names the position in `expression` and the cause.
std::vector<FrameRange> findFrames(const Recording& recording, std::string_view expression);

} // namespace camscope
