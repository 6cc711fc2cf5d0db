#pragma once

#include "core/rigs/match/frame.h"

namespace camscope::match {

constexpr float screenWidth = 640;
constexpr float screenHeight = 480;

/// The game's perspective view through a transform's final eye and look-at.
struct View {
    View(const Transform& transform, float widthOverHeight);

    /// In pixels from the top left (0x8000E210). A point at or behind the eye is taken to be just in front of
    /// it.
    Vec2 toScreen(Vec3f point) const;

    Vec3f eye;
    Vec3f back;
    Vec3f across;
    Vec3f above;
    float halfHeight; ///< The tangent of half the field of view.
    float aspect;
};

/// The game (0x80030BBC) truncates before it compares, so -0.5 is on screen.
constexpr bool isOnScreen(Vec2 pixel) {
    return pixel.x > -1 && pixel.x < screenWidth && pixel.y > -1 && pixel.y < screenHeight;
}

} // namespace camscope::match
