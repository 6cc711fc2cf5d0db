#include "camscope/rigs/boss/view.h"

#include "camscope/math/ps2_trig.h"

namespace camscope::boss {
namespace {

/// The game wraps the map about the player. On open ground only the rounding of that is left.
Vec4 wrapped(const Vec4& point, const Vec4& player) {
    return {(point.x - player.x) + player.x, (point.y - player.y) + player.y, point.z, point.w};
}

} // namespace

Float headingOf(const Camera& camera) {
    return atan2f(camera.lookAt.x - camera.eye.x, -1_f * (camera.lookAt.y - camera.eye.y));
}

Float pitchOf(const Camera& camera, Volume volume) {
    const Vec4 d = camera.lookAt - camera.eye;
    const Float flatSquared = d.x * d.x + d.y * d.y;
    return atan2f(camera.eye.z - camera.lookAt.z,
                  volume >= Volume::Outbreak ? sqrt(flatSquared) : sqrtf(flatSquared));
}

Mat4 viewMatrix(const Camera& camera, const Vec4& player) {
    const Vec4 eye = wrapped(camera.eye, player);
    const Vec4 d = wrapped(camera.lookAt, player) - eye;
    const Vec4 downHint = d.x.isZero() && d.y.isZero() ? Vec4{1_f, 0_f, 0_f, 0_f} : Vec4{0_f, 0_f, -1_f, 0_f};
    const Vec4 right = unit(cross(downHint, d));
    const Vec4 ahead = unit(d);
    const Vec4 down = cross(ahead, right);
    return {{{right.x, down.x, ahead.x, 0_f},
             {right.y, down.y, ahead.y, 0_f},
             {right.z, down.z, ahead.z, 0_f},
             {0_f - dot(right, eye), 0_f - dot(down, eye), 0_f - dot(ahead, eye), 1_f}}};
}

} // namespace camscope::boss
