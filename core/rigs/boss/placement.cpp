#include "camscope/rigs/boss/placement.h"

namespace camscope::boss {
namespace {

constexpr Vec4 ahead{0_f, -1000_f, 0_f, 1_f};

Float shareOf(const Parameters& parameters, Float y) {
    const Float left = parameters.farEnd() - y;
    const Float share = left / parameters.maxRange;
    return left < 0_f || share <= 0_f ? 0_f : share;
}

} // namespace

Placement place(const Parameters& parameters, const Vec4& player, const BossCam& cam) {
    Placement placed;
    auto& [eye, lookAt] = placed.camera;
    const Mat4 heading = ps2::rotationZ(cam.chase.heading);
    placed.bare = cam.mode < Mode::Pad || cam.mode > Mode::ComingBack;
    if (placed.bare) {
        eye = player + heading * cam.moveTransfer;
        lookAt = eye + heading * ahead;
        return placed;
    }

    placed.share = shareOf(parameters, cam.moveTransfer.y);
    placed.tilt =
        parameters.pitchFollowsZoom ? cam.pitch * (cam.pitchBase + placed.share * cam.pitchSpan) : cam.pitch;

    // A rotation by zero is the identity and changes no bit. Most fights have two, so skipping them pays.
    const bool sways = !cam.sway.isZero();
    const Mat4 sway = sways ? ps2::rotationZ(cam.sway) : Mat4{};
    const auto swung = [&](const Mat4& m) { return sways ? sway * m : m; };
    const Mat4 level = swung(heading);
    const Mat4 tilted = placed.tilt.isZero() ? level : swung(heading * ps2::rotationX(placed.tilt));

    eye = player + level * cam.moveTransfer;
    if (parameters.volume >= Volume::Mutation) {
        placed.lift = ps2::nearest(toDouble(parameters.lift) * (1 - toDouble(placed.share)));
        eye = eye + Vec4{0_f, 0_f, placed.lift, 1_f};
        eye.w = 1_f;
    }
    lookAt = eye + tilted * ahead;
    return placed;
}

} // namespace camscope::boss
