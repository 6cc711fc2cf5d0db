#include "core/rigs/match/targets.h"

#include "core/math/melee_math.h"

#include <algorithm>
#include <cmath>

namespace camscope::match {
namespace {

using melee::radians;
using melee::RoughRotation;
using melee::tangent;

enum Corner : std::uint8_t { TopLeft, TopRight, BottomRight, BottomLeft };

/// A corner's ray must point at least this much toward the plane to count as meeting it.
constexpr float minRayDescent = 0.001F;

/// Here the lower limit wins when they cross, unlike in melee::limit().
float holdAngle(float angle, float lowDegrees, float highDegrees) {
    return std::max(std::min(angle, radians(highDegrees)), radians(lowDegrees));
}

/// The game asserts that no side of the view is turned by 90° or more.
StepResult checkSides(const Parameters& parameters, const Transform& transform, float half, const Aim& aim) {
    const Stage& stage = parameters.stage;
    const float* fov = transform.fov > stage.fov ? &transform.fov : &stage.fov;
    if (half + std::abs(aim.pitch) >= radians(90)) {
        return BadMember{std::abs(aim.pitch) > half ? &stage.panDegrees : fov,
                         "half the field of view and the pitch add up to 90° or more, which stops the game"};
    }
    if (half + std::abs(aim.yaw) >= radians(90)) {
        return BadMember{std::abs(aim.yaw) > half ? &stage.yawGain : fov,
                         "half the field of view and the yaw add up to 90° or more, which stops the game"};
    }
    return std::nullopt;
}

void chooseAngles(const Parameters& parameters, const FrameBox& box, Aim& aim) {
    const Stage& stage = parameters.stage;
    const CameraConstants& tuning = parameters.tuning;
    const Rect& edges = box.edges;

    const float bias = melee::ramp(box.spread(), tuning.biasSpreadNear, tuning.biasSpreadFar, tuning.biasNear,
                                   tuning.biasFar);
    const float height =
        ((edges.bottom - stage.offset.y) + (edges.top - stage.offset.y)) * (0.5F - bias) + stage.offset.y;
    aim.wantedPitch = -radians((height + tuning.pitchRef) * stage.pitchGain);
    aim.heldPitch = holdAngle(aim.wantedPitch, tuning.pitchMin, tuning.pitchMax);
    aim.pitch = aim.heldPitch + radians(stage.panDegrees);

    aim.wantedYaw = -radians((0.5F * (edges.left + edges.right) - stage.offset.x) * stage.yawGain);
    aim.yaw = holdAngle(aim.wantedYaw, tuning.yawMin, tuning.yawMax);
}

void fitBox(const Parameters& parameters, float half, Transform& transform, Aim& aim) {
    const Rect& edges = transform.box.edges;
    const float aspect = parameters.aspect;

    const float up = tangent(half + aim.pitch);
    const float down = tangent(half - aim.pitch);
    aim.fitY = edges.height() / (up + down);
    const float lift = aim.fitY * tangent(aim.pitch);

    const float east = aspect * tangent(half - aim.yaw);
    const float west = aspect * tangent(half + aim.yaw);
    aim.fitX = edges.width() / (east + west);
    const float side = aspect * (aim.fitX * tangent(aim.yaw));

    const Vec3f lookAt{(edges.right - aim.fitX * east) - side, lift + (edges.top - aim.fitY * up), 0};
    const float depth =
        melee::limit(std::max(aim.fitY, aim.fitX), parameters.stage.minDepth, parameters.stage.maxDepth);
    transform.targetLookAt = lookAt;
    transform.targetEye = {lookAt.x + side, lookAt.y - lift, depth};
}

void findCorners(float aspect, const Transform& transform, Aim& aim) {
    const Vec3f eye = transform.targetEye;
    const Vec3f ahead = melee::unit(transform.targetLookAt - eye);
    const RoughRotation pitch(melee::arctangent(ahead.y / -ahead.z));
    const RoughRotation yaw(melee::arctangent(-ahead.x / -ahead.z));

    const auto meetPlane = [&](RoughRotation vertical, RoughRotation horizontal) -> std::optional<Vec2> {
        Vec3f ray = horizontal.aboutY(vertical.aboutX({0, 0, -1}));
        ray.x *= aspect;
        ray = yaw.aboutY(pitch.aboutX(melee::unit(ray)));
        if (!(ray.z < -minRayDescent))
            return std::nullopt;
        const float reach = -eye.z / ray.z;
        return Vec2{ray.x * reach + eye.x, ray.y * reach + eye.y};
    };

    const float half = 0.5F * radians(transform.targetFov);
    const RoughRotation plus(half);
    const RoughRotation minus(-half);
    aim.corners = {meetPlane(plus, plus), meetPlane(plus, minus), meetPlane(minus, minus),
                   meetPlane(minus, plus)};
}

/// The shift that brings the farther of two corners back to `bound`. `outward` is 1 or -1.
float pushFrom(const Aim& aim, Corner a, Corner b, float Vec2::*axis, float bound, float outward) {
    float push = 0;
    for (const auto& corner : {aim.corners[a], aim.corners[b]}) {
        if (corner && (bound - (*corner).*axis) * outward < push * outward)
            push = bound - (*corner).*axis;
    }
    return push;
}

float shiftFrom(float push, float oppositePush) {
    return push != 0 && oppositePush != 0 ? 0.5F * (push + oppositePush) : push + oppositePush;
}

void slideInside(const Rect& bounds, Transform& transform, Aim& aim) {
    aim.pushes = {pushFrom(aim, TopLeft, BottomLeft, &Vec2::x, bounds.left, -1),
                  pushFrom(aim, TopRight, BottomRight, &Vec2::x, bounds.right, 1),
                  pushFrom(aim, TopLeft, TopRight, &Vec2::y, bounds.top, 1),
                  pushFrom(aim, BottomLeft, BottomRight, &Vec2::y, bounds.bottom, -1)};
    aim.shift = {shiftFrom(aim.pushes.left, aim.pushes.right), shiftFrom(aim.pushes.top, aim.pushes.bottom)};
    for (Vec3f* target : {&transform.targetEye, &transform.targetLookAt}) {
        target->x += aim.shift.x;
        target->y += aim.shift.y;
    }
}

} // namespace

StepResult aimAtBox(const Parameters& parameters, Transform& transform, Aim& aim) {
    const float half = 0.5F * radians(transform.fov);
    chooseAngles(parameters, transform.box, aim);
    if (const StepResult fault = checkSides(parameters, transform, half, aim))
        return fault;
    fitBox(parameters, half, transform, aim);
    findCorners(parameters.aspect, transform, aim);
    slideInside(parameters.stage.bounds, transform, aim);
    return std::nullopt;
}

} // namespace camscope::match
