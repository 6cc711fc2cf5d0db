#include "core/rigs/boss/placement.h"

namespace camscope::boss {
namespace {

constexpr Vec4 ahead{0_f, -1000_f, 0_f, 1_f};

Float shareOf(const Parameters& parameters, Float y) {
    const Number left = parameters.fpu()(parameters.farEnd()) - y;
    const Float share = left / parameters.maxRange;
    return left < 0_f || share <= 0_f ? 0_f : share;
}

} // namespace

Placement place(const Parameters& parameters, const Vec4& player, const BossCam& cam) {
    const Arithmetic fpu = parameters.fpu();
    const auto offsetBy = [&](const Vec4& from, const Mat4& turn, const Vec4& offset) {
        return add(fpu, from, multiply(fpu, turn, offset));
    };
    Placement placed;
    auto& [eye, lookAt] = placed.camera;
    const Mat4 heading = rotationZ(fpu(cam.chase.heading));
    placed.bare = cam.mode < Mode::Pad || cam.mode > Mode::ComingBack;
    if (placed.bare) {
        eye = offsetBy(player, heading, cam.moveTransfer);
        lookAt = offsetBy(eye, heading, ahead);
        return placed;
    }

    placed.share = shareOf(parameters, cam.moveTransfer.y);
    placed.tilt = cam.pitch;
    if (parameters.pitchFollowsZoom)
        placed.tilt = cam.pitch * (cam.pitchBase + fpu(placed.share) * cam.pitchSpan);

    // A rotation by zero changes no bit, except with the console's inexact multiplier. In most fights two of
    // the angles are zero, so skipping them saves time.
    const auto matters = [&](Float angle) { return !angle.isZero() || !fpu.truncates(); };
    const bool sways = matters(cam.sway);
    const Mat4 sway = sways ? rotationZ(fpu(cam.sway)) : Mat4{};
    const auto swung = [&](const Mat4& m) { return sways ? multiply(fpu, sway, m) : m; };
    const Mat4 level = swung(heading);
    const Mat4 tilted =
        matters(placed.tilt) ? swung(multiply(fpu, heading, rotationX(fpu(placed.tilt)))) : level;

    eye = offsetBy(player, level, cam.moveTransfer);
    if (parameters.volume >= Volume::Mutation) {
        placed.lift = ps2::nearest(toDouble(parameters.lift) * (1 - toDouble(placed.share)));
        eye = add(fpu, eye, {0_f, 0_f, placed.lift, 1_f});
        eye.w = 1_f;
    }
    lookAt = offsetBy(eye, tilted, ahead);
    return placed;
}

} // namespace camscope::boss
