#include "core/rigs/match/view.h"

#include "core/math/melee_math.h"

#include <algorithm>

namespace camscope::match {

View::View(const Transform& transform, float widthOverHeight)
    : eye(transform.eye), back(melee::unit(transform.eye - transform.lookAt)),
      across(melee::unit(cross(Vec3f{0, 1, 0}, back))), above(cross(back, across)),
      halfHeight(melee::tangent(0.5F * melee::radians(transform.fov))), aspect(widthOverHeight) {}

Vec2 View::toScreen(Vec3f point) const {
    constexpr float centreX = screenWidth / 2;
    constexpr float centreY = screenHeight / 2;
    constexpr float minDepth = 0.01F;
    const Vec3f offset = point - eye;
    const float depth = -std::min(dot(offset, back), -minDepth);
    const float focal = 1 / halfHeight;
    return {centreX + centreX * (focal / aspect) * dot(offset, across) / depth,
            centreY - centreY * focal * dot(offset, above) / depth};
}

} // namespace camscope::match
