#include "core/rigs/room/lens.h"

namespace camscope::room {
namespace {

constexpr Word fieldOfView = 612;

/// The game projects onto 320 by 240, and only then widens the picture to its 512 pixels.
constexpr std::int32_t halfPictureWidth = 160;
constexpr std::int32_t halfPictureHeight = 120;

float projectionDistance() {
    const Word tangent = ps1::sine(fieldOfView / 2) * ps1::one / ps1::cosine(fieldOfView / 2);
    return static_cast<float>((halfPictureWidth * ps1::one / tangent).value());
}

/// With the eye straight over or under the look-at the game's matrix is zero, and has no picture to show.
Matrix usableView(const State& state) {
    if (state.view.row(0) != Vector{})
        return state.view;
    const Word downward = state.lookAt.y >= state.eye.y ? ps1::one : -ps1::one;
    return Matrix::ofRows({ps1::one, 0, 0}, {0, 0, -downward}, {0, downward, 0});
}

} // namespace

Lens lensOf(const State& state) {
    const Matrix view = usableView(state);
    const auto direction = [&](std::size_t row) { return pointOf(view.row(row)) * (1.0F / ps1::one); };
    const float distance = projectionDistance();
    return {.eye = pointOf(state.eye),
            .lookAt = pointOf(state.lookAt),
            .right = direction(0),
            .up = -direction(1),
            .forward = direction(2),
            .halfWidth = halfPictureWidth / distance,
            .halfHeight = halfPictureHeight / distance,
            .pictureAspect = 4.0F / 3};
}

} // namespace camscope::room
