#pragma once

#include "camscope/math/vec3.h"

namespace camscope {

/// Where the viewer of the world view stands.
struct Viewpoint {
    Vec3<double> pivot;
    double distance = 500;
    double yaw = 0; ///< In degrees.
    double pitch = 0;
    bool isParallel = false;

    friend bool operator==(const Viewpoint&, const Viewpoint&) = default;
};

} // namespace camscope
