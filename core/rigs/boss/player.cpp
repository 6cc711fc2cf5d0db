#include "core/rigs/boss/player.h"

#include "core/math/ps2_angles.h"
#include "core/rigs/boss/view.h"

namespace camscope::boss {
namespace {

/// The stick's power, from 0 to 255. Between these two it is scaled so that it starts at `leastLever`.
constexpr int deadPower = 64;
constexpr int linearPower = 128;
constexpr int leastLever = 32;
constexpr Float fullLever = 255_f;

constexpr int runningLever = 230;     ///< Above this the player runs.
constexpr Float walkingLever = 140_f; ///< At this he walks at `walkSpeed`.
constexpr Float walkSpeed = 3.1_f;
constexpr Float maxWalkFactor = 1.3_f;

int leverOf(int power) {
    if (power < deadPower)
        return 0;
    return power < linearPower ? 3 * (power - deadPower) / 2 + leastLever : power;
}

Float speedOf(Arithmetic fpu, int lever, Float runSpeed) {
    if (lever > runningLever)
        return fpu(ps2::itof(lever)) / fullLever * runSpeed;
    return fpu(std::min<Float>(fpu(ps2::itof(lever)) / walkingLever, maxWalkFactor)) * walkSpeed;
}

} // namespace

void stepPlayer(const Parameters& parameters, const Inputs& inputs, State& state) {
    const Arithmetic fpu = parameters.fpu();
    Player& player = state.player;
    player.cameraHeading = state.cameraId == CameraSlot::Field ? state.orbit.rot.z
                                                               : headingOf(fpu, state.camera(state.cameraId));

    player.step = {};
    const Lean& stick = inputs.pad.left;
    if (const int lever = leverOf(stick.power); lever != 0) {
        player.heading =
            from16(fpu, ps2::wrap16(to16(fpu(player.cameraHeading)) - to16(fpu(ps2::pi) + stick.angle)));
        const Float speed = speedOf(fpu, lever, parameters.runSpeed);
        player.step.x = speed * sinf(fpu(player.heading));
        player.step.y = -speed * cosf(fpu(player.heading));
    }

    if (parameters.playerWalks) {
        player.pos.x = fpu(player.pos.x) + player.step.x;
        player.pos.y = fpu(player.pos.y) + player.step.y;
    } else {
        player.pos = inputs.player;
    }
}

} // namespace camscope::boss
