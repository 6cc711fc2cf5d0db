#include "core/rigs/boss/step.h"

#include "core/rigs/boss/commands.h"
#include "core/rigs/boss/field_camera.h"
#include "core/rigs/boss/player.h"
#include "core/rigs/boss/view.h"

namespace camscope::boss {
namespace {

void publish(Arithmetic fpu, State& state, Intermediates& intermediates) {
    BossCam& cam = state.cam;
    Camera& published = state.camera(CameraSlot::Boss);
    published = cam.steady;
    if (cam.quakePending) {
        published = {add(fpu, cam.steady.eye, cam.quakeOffset), add(fpu, cam.steady.lookAt, cam.quakeOffset)};
        intermediates.shake = cam.quakeOffset;
        state.shaken = true;
    }
    cam.quakePending = false;
    cam.quakeOffset = origin;
}

/// ccBossCam::CamMain.
void update(const Parameters& parameters, const Inputs& inputs, State& state, Intermediates& intermediates) {
    BossCam& cam = state.cam;
    if (!cam.lock) {
        cam.steady.lookAt = inputs.boss; // Only mode 3 reads this.
        intermediates.zoom = zoom(parameters, inputs.pad, state.scheme, cam);
        intermediates.turn = turnToBoss(parameters, state.player.pos, inputs.boss, cam.chase);
        intermediates.placement = place(parameters, state.player.pos, cam);
        intermediates.moved = true;
        cam.steady = intermediates.placement.camera;
    }
    publish(parameters.fpu(), state, intermediates);
}

/// PS2 floats reach twice the largest IEEE float. A trace could only write those as NaN, so they are a fault.
StepResult requireWritable(const State& state) {
    const Float* first = nullptr;
    const auto check = [&](const auto&... numbers) {
        ((first = first == nullptr && !numbers.fitsHost() ? &numbers : first), ...);
    };
    const auto checkLanes = [&](const auto&... vectors) {
        (check(vectors.x, vectors.y, vectors.z, vectors.w), ...);
    };

    const BossCam& cam = state.cam;
    check(cam.pitch, cam.pitchSpan);
    checkLanes(state.player.step, state.player.pos, cam.moveTransfer, cam.steady.eye, cam.steady.lookAt);
    for (const Camera& camera : state.cameras)
        checkLanes(camera.eye, camera.lookAt);
    for (const Mat4* matrix : {&state.worldView, &state.worldScreen}) {
        for (const Vec4& vector : *matrix)
            checkLanes(vector);
    }
    if (first == nullptr)
        return std::nullopt;
    return BadMember{first, "it has grown past 3.4e38; look for a huge position, distance or angle"};
}

} // namespace

void start(const Parameters& parameters, State& state) {
    startFieldCamera(parameters.fpu(), state);
    state.camera(CameraSlot::Boss) = state.camera(CameraSlot::Field);
    state.camera(CameraSlot::Event) = state.camera(CameraSlot::Field);

    state.cam.moveTransfer = parameters.transfer;
    state.cam.steady.eye = state.player.pos;
    // The constructor stores only the scheme's family, as 0 or 1. The pad step stores the scheme itself.
    state.cam.cameraType = static_cast<Scheme>(isSchemeA(state.scheme) ? 0 : 1);
    state.running = parameters.cameraExists;
    state.cameraId = parameters.cameraExists ? CameraSlot::Boss : CameraSlot::Field;
    state.shown = state.camera(state.cameraId);
}

StepResult step(const Parameters& parameters, const Inputs& inputs, State& state,
                Intermediates& intermediates) {
    const Arithmetic fpu = parameters.fpu();
    if (inputs.commands.setScheme >= 0)
        state.scheme = static_cast<Scheme>(inputs.commands.setScheme);
    stepPlayer(parameters, inputs, state);
    if (state.cameraId == CameraSlot::Field)
        followPlayer(fpu, inputs.pad, state);

    // The boss's task runs after this, so for cameras 2 and 3 the matrices are a frame behind.
    state.worldView = viewMatrix(fpu, state.camera(state.cameraId), state.player.pos);
    state.worldScreen = multiply(fpu, projection, state.worldView);

    if (const StepResult fault = runCommands(parameters, inputs, state))
        return fault;
    state.shaken = false;
    if (isRunning(parameters, state))
        update(parameters, inputs, state, intermediates);
    state.shown = state.camera(state.cameraId);
    return requireWritable(state);
}

Intermediates intermediatesOf(const Frame& before) {
    State scratch = before.state;
    Intermediates intermediates;
    step(before.parameters, before.inputs, scratch, intermediates);
    return intermediates;
}

} // namespace camscope::boss
