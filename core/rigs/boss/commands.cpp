#include "core/rigs/boss/commands.h"

#include "core/rigs/boss/view.h"

namespace camscope::boss {
namespace {

/// The bits of ExLock.
constexpr std::uint8_t lockedByFreeCamera = 0x01;
constexpr std::uint8_t lockedByRange = 0x10;

StepResult countDraws(std::int32_t draws, State& state) {
    if (state.randDraws > INT32_MAX - draws)
        return BadMember{&state.randDraws, "this frame's draws would take the count past 2147483647"};
    state.randDraws += draws;
    return std::nullopt;
}

void setMode(Mode mode, Float range, State& state) {
    BossCam& cam = state.cam;
    cam.mode = mode;
    switch (mode) {
    case Mode::DrawingBack:
        cam.range.goal = ftoi(range);
        cam.exLock |= lockedByRange;
        break;
    case Mode::ComingBack:
        cam.range.goal = ftoi(range);
        cam.exLock &= 0xff ^ lockedByRange;
        break;
    case Mode::Free:
        cam.exLock |= lockedByFreeCamera;
        cam.lock = true;
        cam.kept = cam.steady;
        break;
    case Mode::EndFree:
        cam.exLock &= 0xff ^ lockedByFreeCamera;
        cam.lock = false;
        cam.steady = cam.kept;
        state.camera(CameraSlot::Boss) = cam.kept;
        cam.mode = Mode::Pad;
        break;
    default:
        break;
    }
}

StepResult quakeCam(const Vec4& size, State& state) {
    const auto first = static_cast<std::uint32_t>(state.randDraws);
    if (const StepResult fault = countDraws(3, state))
        return fault;
    state.cam.quakeOffset.x = randScale(size.x, state.random.draw(first));
    state.cam.quakeOffset.y = randScale(size.y, state.random.draw(first + 1));
    state.cam.quakeOffset.z = randScale(size.z, state.random.draw(first + 2));
    state.cam.quakePending = true;
    return std::nullopt;
}

/// These act whenever the camera exists, even after it has stopped running.
StepResult commandCamera(Arithmetic fpu, const Commands& commands, State& state) {
    BossCam& cam = state.cam;
    if (commands.setMoveTransfer)
        cam.moveTransfer = commands.moveTransfer;
    if (commands.setPitch != PitchCommand::None)
        cam.pitch =
            commands.setPitch == PitchCommand::Add ? fpu.add(cam.pitch, commands.pitch) : commands.pitch;
    if (commands.setRotXLimit) {
        cam.pitchBase = commands.rotXLimit;
        cam.pitchSpan = fpu(1_f) - commands.rotXLimit;
    }
    if (commands.setMode != Mode::Pad)
        setMode(commands.setMode, commands.modeRange, state);
    if (commands.freeCam && cam.mode == Mode::Free)
        cam.steady = {commands.freeEye, commands.freeLookAt};
    if (commands.setInitLock)
        cam.chase.initLock = true;
    return commands.quake ? quakeCam(commands.quakeSize, state) : std::nullopt;
}

void offBossCamera(const Parameters& parameters, State& state) {
    if (!isRunning(parameters, state))
        return;
    const Arithmetic fpu = parameters.fpu();
    const Camera& last = state.camera(CameraSlot::Boss);
    state.camera(CameraSlot::Field) = last;
    // The game leaves whatever was on its stack in y and w.
    state.orbit.rot = {pitchOf(fpu, last, parameters.volume), 0_f, headingOf(fpu, last), 0_f};
    state.cameraId = CameraSlot::Field;
    state.running = false;
}

void beginDeadEffect(const Parameters& parameters, const Inputs& inputs, State& state) {
    offBossCamera(parameters, state);
    const Arithmetic fpu = parameters.fpu();
    const Mat4 facing = multiply(fpu, rotationZ(fpu(-ps2::halfPi)), rotationZ(fpu(inputs.bossHeading)));
    const Vec4 offset =
        multiply(fpu, facing, Vec4{parameters.deathDistance, 0_f, parameters.deathHeight, 1_f});
    // The game computes this relative to the player, which changes the rounding.
    const Vec4& boss = inputs.boss;
    const Vec4& player = state.player.pos;
    const Vec4 eye{(fpu(boss.x) - player.x) + offset.x + player.x,
                   (fpu(boss.y) - player.y) + offset.y + player.y, fpu(boss.z) + offset.z, 1_f};
    state.camera(CameraSlot::Event) = {eye, boss};
    state.cameraId = CameraSlot::Event;
}

} // namespace

StepResult runCommands(const Parameters& parameters, const Inputs& inputs, State& state) {
    const Commands& commands = inputs.commands;
    if (const StepResult fault = countDraws(commands.randSkip, state))
        return fault;
    if (parameters.cameraExists) {
        if (const StepResult fault = commandCamera(parameters.fpu(), commands, state))
            return fault;
    }
    if (commands.off)
        offBossCamera(parameters, state);
    if (commands.bossDies)
        beginDeadEffect(parameters, inputs, state);
    return std::nullopt;
}

} // namespace camscope::boss
