#pragma once

#include "camscope/model/shapes.h"
#include "core/rigs/boss/frame.h"

namespace camscope::boss {

/// As seen from behind a player whose heading is 0.
inline constexpr Axes axes{.right = {-1, 0, 0}, .up = {0, 0, 1}, .back = {0, 1, 0}};

/// `position` for the views: held near enough to the origin that their geometry cannot overflow.
Point toPoint(const Vec4& position);

/// The unit vector on the ground that `heading`, in radians, faces.
Point facing(double heading);

/// The game's projection through `camera`.
Lens lensOf(const Camera& camera);

} // namespace camscope::boss
