#include "core/rigs/boss/lens.h"

#include "core/model/scene/geometry.h"
#include "core/rigs/boss/view.h"

#include <cmath>

namespace camscope::boss {
namespace {

float halfExtent(int pixels, Float focalLength) {
    return static_cast<float>(pixels / 2.0 / toDouble(focalLength));
}

} // namespace

Point toPoint(const Vec4& position) {
    const auto held = [](Float lane) { return static_cast<float>(std::clamp(toDouble(lane), -1e9, 1e9)); };
    return {held(position.x), held(position.y), held(position.z)};
}

Point facing(double heading) {
    return {static_cast<float>(std::sin(heading)), static_cast<float>(-std::cos(heading)), 0};
}

Lens lensOf(const Camera& camera) {
    const Point eye = toPoint(camera.eye);
    const Point lookAt = toPoint(camera.lookAt);
    // With the eye on the look-at the game has no picture, and any direction will do.
    const Point forward = unitOr(lookAt - eye, -axes.back);
    // Looking straight up or down, the game puts +x at the bottom of the picture.
    const Point right = unitOr(cross(forward, axes.up), cross(Point{1, 0, 0}, forward));
    return {.eye = eye,
            .lookAt = lookAt,
            .right = right,
            .up = cross(right, forward),
            .forward = forward,
            .halfWidth = halfExtent(screenWidth, projection[0].x),
            .halfHeight = halfExtent(screenHeight, projection[1].y),
            .pictureAspect = 4.0F / 3};
}

} // namespace camscope::boss
