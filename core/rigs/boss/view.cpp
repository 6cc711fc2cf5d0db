#include "core/rigs/boss/view.h"

#include "core/math/ps2_trig.h"

namespace camscope::boss {
namespace {

/// The game wraps the map round the player. On open ground that moves nothing, but it still rounds.
Vec4 wrapped(Arithmetic fpu, const Vec4& point, const Vec4& player) {
    return {(fpu(point.x) - player.x) + player.x, (fpu(point.y) - player.y) + player.y, point.z, point.w};
}

} // namespace

Float headingOf(Arithmetic fpu, const Camera& camera) {
    return atan2f(fpu(camera.lookAt.x) - camera.eye.x, -1_f * (fpu(camera.lookAt.y) - camera.eye.y));
}

Float pitchOf(Arithmetic fpu, const Camera& camera, Volume volume) {
    const Vec4 d = subtract(fpu, camera.lookAt, camera.eye);
    const Float flatSquared = fpu(d.x) * d.x + fpu(d.y) * d.y;
    return atan2f(fpu(camera.eye.z) - camera.lookAt.z,
                  volume >= Volume::Outbreak ? fpu.sqrt(flatSquared) : sqrtf(flatSquared));
}

Mat4 viewMatrix(Arithmetic fpu, const Camera& camera, const Vec4& player) {
    const Vec4 eye = wrapped(fpu, camera.eye, player);
    const Vec4 d = subtract(fpu, wrapped(fpu, camera.lookAt, player), eye);
    const Vec4 downHint = d.x.isZero() && d.y.isZero() ? Vec4{1_f, 0_f, 0_f, 0_f} : Vec4{0_f, 0_f, -1_f, 0_f};
    const Vec4 right = unit(fpu, cross(fpu, downHint, d));
    const Vec4 ahead = unit(fpu, d);
    const Vec4 down = cross(fpu, ahead, right);
    return {{{right.x, down.x, ahead.x, 0_f},
             {right.y, down.y, ahead.y, 0_f},
             {right.z, down.z, ahead.z, 0_f},
             {0_f - dot(fpu, right, eye), 0_f - dot(fpu, down, eye), 0_f - dot(fpu, ahead, eye), 1_f}}};
}

} // namespace camscope::boss
