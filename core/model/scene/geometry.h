#pragma once

#include "camscope/model/shapes.h"

#include <cmath>
#include <numbers>

/// For drawing and analysis. A rig uses its console's arithmetic instead.
namespace camscope {

constexpr double degreesPerRadian = 180 / std::numbers::pi;

inline bool isFinite(Point point) {
    return std::isfinite(point.x + point.y + point.z);
}

inline double lengthOf(Point vector) {
    return std::sqrt(dot(vector, vector));
}

/// `vector` at length 1, or `fallback` if it has no direction.
inline Point unitOr(Point vector, Point fallback) {
    const double length = lengthOf(vector);
    return length > 0 && std::isfinite(length)
               ? Point{vector.x / length, vector.y / length, vector.z / length}
               : fallback;
}

} // namespace camscope
