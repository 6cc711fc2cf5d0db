#pragma once

#include "camscope/math/vec3.h"
#include "camscope/model/frames.h"

#include <span>
#include <vector>

namespace camscope {

struct Pop {
    FrameIndex frame = 0;
    double size = 0; ///< How far the frame's move is from the nearer of the moves before and after it.
};

/// The frames on which `path` jumps. The rule compares the path only with itself, so its unit does not
/// matter; docs/guide/plots-and-events.md states it. A point that is not finite is a gap.
std::vector<Pop> findPops(std::span<const Vec3<double>> path);

} // namespace camscope
