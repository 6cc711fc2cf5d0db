#pragma once

#include "camscope/model/fault.h"
#include "core/rigs/match/frame.h"

namespace camscope::match {

/// Intermediate values of aimAtBox(). Angles are in radians.
struct Aim {
    float wantedPitch = 0; ///< Before clamping.
    float heldPitch = 0;   ///< After clamping.
    float pitch = 0;       ///< With the stage's pan added.
    float wantedYaw = 0;
    float yaw = 0;
    float fitX = 0; ///< The distances at which the box's width and its height fill the view.
    float fitY = 0;
    Rect pushes; ///< From each bound that the view crossed; 0 from the others.
    Vec2 shift;

    /// Where the view's corners met the plane before the shift, clockwise from the top left.
    std::array<std::optional<Vec2>, 4> corners;
};

/// Sets the targets that show `transform`'s box (0x80029CF8), and slides them so that the view stays inside
/// the bounds (0x8002A768).
StepResult aimAtBox(const Parameters& parameters, Transform& transform, Aim& aim);

} // namespace camscope::match
