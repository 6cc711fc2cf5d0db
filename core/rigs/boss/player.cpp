#include "core/rigs/boss/player.h"

#include "core/math/ps2_angles.h"
#include "core/rigs/boss/view.h"

namespace camscope::boss {
namespace {

int leverOf(int power) {
    if (power < 64)
        return 0;
    return power < 128 ? 3 * (power - 64) / 2 + 32 : power;
}

Float speedOf(Arithmetic fpu, int lever, Float runSpeed) {
    if (lever > 230)
        return fpu(ps2::itof(lever)) / 255_f * runSpeed;
    return fpu(std::min<Float>(fpu(ps2::itof(lever)) / 140_f, 1.3_f)) * 3.1_f;
}

} // namespace

void stepPlayer(const Parameters& parameters, const Inputs& inputs, State& state) {
    const Arithmetic fpu = parameters.fpu();
    Player& player = state.player;
    player.cameraHeading =
        state.cameraId == CameraId::Field ? state.orbit.rot.z : headingOf(fpu, state.camera(state.cameraId));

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
