#include "core/rigs/match/zoom.h"

#include "core/math/melee_math.h"

#include <cmath>

namespace camscope::match {
namespace {

constexpr float stickThreshold = 0.85F;

/// This makes a framing check, which can change the subject's timer.
bool canFocus(const Stage& stage, Subjects& subjects, int slot) {
    if (!subjects.isLive(slot) || subjects.check(slot) != Verdict::Framed)
        return false;
    const Vec3f bone = subjects.inputs(slot).bonePos;
    return stage.bounds.left <= bone.x && bone.x <= stage.bounds.right && stage.low() <= bone.y &&
           bone.y <= stage.bounds.top;
}

} // namespace

float controlZoom(const Parameters& parameters, const Inputs& inputs, State& state) {
    if (!parameters.singlePlayer || !(state.zoomDistance > 0))
        return 0;
    const CameraConstants& tuning = parameters.tuning;

    float drive = 0;
    if (std::abs(inputs.cstickY) >= stickThreshold) {
        state.zoomHold = static_cast<std::int16_t>(melee::toInteger(tuning.zoomHoldFrames));
        drive = inputs.cstickY;
    } else if (state.zoomHold > 0) {
        --state.zoomHold;
    } else {
        drive = tuning.zoomReturn;
    }

    state.zoom -= drive * tuning.zoomRate;
    if (state.zoom < tuning.zoomMin)
        state.zoom = tuning.zoomMin;
    else if (state.zoom > tuning.zoomMax)
        state.zoom = tuning.zoomMax;
    return drive;
}

std::optional<int> applyZoom(const Parameters& parameters, const Inputs& inputs, Subjects& subjects,
                             State& state) {
    Vec3f& eye = state.main.targetEye;
    Vec3f& lookAt = state.main.targetLookAt;
    if (state.zoom == 1) {
        state.zoomDistance = melee::length(eye - lookAt);
        return std::nullopt;
    }

    int slot = parameters.playerSubject;
    if (!canFocus(parameters.stage, subjects, slot) || inputs.playerDead) {
        slot = parameters.sandbagSubject;
        if (!canFocus(parameters.stage, subjects, slot))
            return std::nullopt;
    }
    const Vec3f focus = subjects.inputs(slot).bonePos;
    lookAt = (lookAt - focus) * (state.zoom * state.zoom) + focus;
    eye = melee::unit(eye - lookAt) * (state.zoomDistance * state.zoom) + lookAt;
    return slot;
}

} // namespace camscope::match
