#include "core/rigs/match/step.h"

#include "core/math/melee_math.h"
#include "core/rigs/match/view.h"
#include "core/rigs/match/zoom.h"

#include <algorithm>
#include <cmath>

namespace camscope::match {
namespace {

constexpr float offPlaneZ = 30; ///< Beyond this, a stage may hold the targets still.
constexpr float emptyBoxSpread =
    99999;                         ///< With nobody framed, the look-at moves at its rate for a large box.
constexpr float minZoom = 0.0001F; ///< At or below this, `maxBoost` stands in for 1 / zoom.
constexpr float maxBoost = 1000;
constexpr float minLookRate = 0.0001F;
constexpr float minDepthSpan = 0.001F;
constexpr float quakePixelsPerUnit = 10;
constexpr int maxMeanCount = 1000; ///< Past this, the mean width restarts with itself as one sample.
constexpr float maxProjectedCoordinate = 50000; ///< The game asserts this.

bool holdsTargets(const Parameters& parameters, const Inputs& inputs, const Subjects& subjects) {
    return inputs.holdOffPlane && subjects.isLive(parameters.playerSubject) &&
           std::abs(inputs.playerZ) > offPlaneZ;
}

StepResult aimBoth(const Parameters& parameters, State& state, Aim& aim) {
    if (const StepResult fault = aimAtBox(parameters, state.main, aim))
        return fault;
    // The targets depend only on the box and the field of view, which the two transforms nearly always share.
    if (state.copy.box.edges == state.main.box.edges && state.copy.fov == state.main.fov) {
        state.copy.targetEye = state.main.targetEye;
        state.copy.targetLookAt = state.main.targetLookAt;
        return std::nullopt;
    }
    Aim unused;
    return aimAtBox(parameters, state.copy, unused);
}

/// Eases the look-at (0x80029AAC) and the eye (0x80029C88) toward their targets.
Rates smooth(const Parameters& parameters, float zoom, Transform& transform) {
    const CameraConstants& tuning = parameters.tuning;
    const float trackSmooth = parameters.stage.trackSmooth;
    const float spread = transform.box.count == 0 ? emptyBoxSpread : transform.box.spread();
    const float boost = zoom > minZoom ? 1 / zoom : maxBoost;
    const float lookRate = melee::ramp(spread, tuning.lookSpreadNear, tuning.lookSpreadFar,
                                       tuning.lookRateNear, tuning.lookRateFar);
    const Rates rates{melee::limit(lookRate * trackSmooth * boost, minLookRate, 1),
                      std::min(tuning.eyeRate * trackSmooth, 1.0F)};

    // The look-at's z changes only in a snap.
    Vec3f& lookAt = transform.smoothLookAt;
    lookAt.x += (transform.targetLookAt.x - lookAt.x) * rates.lookAt;
    lookAt.y += (transform.targetLookAt.y - lookAt.y) * rates.lookAt;
    transform.smoothEye = transform.smoothEye + (transform.targetEye - transform.smoothEye) * rates.eye;
    return rates;
}

/// The quake's offset in the world (0x8002A0C0).
Vec2 shakeOf(const Parameters& parameters, Vec2 quake, const State& state) {
    const Stage& stage = parameters.stage;
    const CameraConstants& tuning = parameters.tuning;
    const float depth = state.main.box.depth;
    const float half = depth * melee::tangent(0.5F * melee::radians(state.main.fov));
    const float depthSpan = stage.maxDepth - stage.minDepth;
    const float far = depthSpan < minDepthSpan ? 0.5F : (depth - stage.minDepth) / depthSpan;

    const auto along = [&](float Vec2::*axis, float pixel) {
        float amount = quake.*axis * parameters.quakeScale * quakePixelsPerUnit;
        if (parameters.singlePlayer)
            amount *= tuning.quakeSinglePlayer;
        amount *= state.zoom;
        const float gain = far * (tuning.quakeFar.*axis - tuning.quakeNear.*axis) + tuning.quakeNear.*axis;
        return gain * (amount * pixel);
    };
    return {along(&Vec2::x, parameters.aspect * (half / (screenWidth / 2))),
            along(&Vec2::y, half / (screenHeight / 2))};
}

void addToMean(MeanWidth& width, const Rect& bounds) {
    if (width.count > maxMeanCount) {
        width.sum = width.mean;
        width.count = 1;
    }
    width.sum += bounds.width();
    ++width.count;
    width.mean = width.sum / static_cast<float>(width.count);
}

void snapToTargets(Transform& transform) {
    transform.smoothEye = transform.targetEye;
    transform.smoothLookAt = transform.targetLookAt;
    transform.fov = transform.targetFov;
}

/// The final eye and look-at (0x8002AF68).
void placeView(const Stage& stage, Vec2 shake, Transform& transform) {
    const auto shaken = [&](Vec3f p) { return Vec3f{p.x + shake.x, p.y + shake.y, p.z}; };
    transform.lookAt = shaken(transform.smoothLookAt);
    transform.eye = shaken(transform.smoothEye);
    transform.eye.y = std::max(transform.eye.y, stage.eyeFloor);
}

StepResult requireFinite(std::initializer_list<const float*> values) {
    for (const float* value : values) {
        if (!std::isfinite(*value))
            return BadMember{value, "the parameters and inputs of this frame give no finite result"};
    }
    return std::nullopt;
}

/// In the order of the step, so that the first value to go wrong is the one that is named.
StepResult requireFinite(const State& state) {
    for (const Transform* t : {&state.main, &state.copy}) {
        const Rect& edges = t->box.edges;
        if (const StepResult fault = requireFinite({&state.zoom,
                                                    &edges.left,
                                                    &edges.right,
                                                    &edges.top,
                                                    &edges.bottom,
                                                    &t->fov,
                                                    &t->box.depth,
                                                    &t->targetLookAt.x,
                                                    &t->targetLookAt.y,
                                                    &t->targetLookAt.z,
                                                    &t->targetEye.x,
                                                    &t->targetEye.y,
                                                    &t->targetEye.z,
                                                    &state.zoomDistance,
                                                    &state.shake.x,
                                                    &state.shake.y,
                                                    &t->smoothEye.y,
                                                    &t->lookAt.x,
                                                    &t->lookAt.y,
                                                    &t->eye.x,
                                                    &t->eye.y,
                                                    &t->eye.z,
                                                    &state.boundsWidth.mean}))
            return fault;
    }
    return std::nullopt;
}

StepResult projectSubjects(const View& view, const Subjects& subjects) {
    for (const int slot : subjects.live()) {
        const Vec3f& bone = subjects.inputs(slot).bonePos;
        for (const float* coordinate : {&bone.x, &bone.y, &bone.z}) {
            if (!(std::abs(*coordinate) <= maxProjectedCoordinate))
                return BadMember{coordinate, "a point beyond ±50000 stops the game when it is projected"};
        }
        SubjectState& subject = subjects.state(slot);
        subject.screen = view.toScreen(bone);
        subject.onScreen = isOnScreen(subject.screen);
        if (const StepResult fault = requireFinite({&subject.screen.x, &subject.screen.y}))
            return fault;
    }
    return std::nullopt;
}

} // namespace

StepResult step(const Parameters& parameters, const Inputs& inputs, State& state,
                Intermediates& intermediates) {
    Subjects subjects(parameters.stage, inputs, state);
    subjects.easeExtents();
    intermediates.zoomDrive = controlZoom(parameters, inputs, state);

    intermediates.framing = frameSubjects(parameters, subjects, state.main, true);
    frameSubjects(parameters, subjects, state.copy, false);
    intermediates.held = holdsTargets(parameters, inputs, subjects);
    if (!intermediates.held) {
        if (const StepResult fault = aimBoth(parameters, state, intermediates.aim))
            return fault;
    }
    intermediates.zoomFocus = applyZoom(parameters, inputs, subjects, state);

    intermediates.rates = smooth(parameters, state.zoom, state.main);
    smooth(parameters, state.zoom, state.copy);
    state.shake = shakeOf(parameters, inputs.quake, state);
    addToMean(state.boundsWidth, parameters.stage.bounds);

    for (Transform* transform : {&state.main, &state.copy}) {
        if (inputs.snap)
            snapToTargets(*transform);
        placeView(parameters.stage, state.shake, *transform);
    }
    if (const StepResult fault = requireFinite(state))
        return fault;
    return projectSubjects(View(state.main, parameters.aspect), subjects);
}

Intermediates intermediatesOf(const Frame& before) {
    State scratch = before.state;
    Intermediates intermediates;
    step(before.parameters, before.inputs, scratch, intermediates);
    return intermediates;
}

} // namespace camscope::match
