#include "core/rigs/boss/field_camera.h"

#include "core/math/ps2_angles.h"
#include "core/rigs/boss/zoom.h"

namespace camscope::boss {
namespace {

using ps2::from16;
using ps2::itof;
using ps2::wrap16;

constexpr Float nearest = 280_f;
constexpr Float farthest = 1950_f;

/// How far above the player's feet camera 1 looks: when it is set up, and afterwards.
constexpr Float startingAimHeight = 120_f;
constexpr Float aimHeight = 140_f;

/// In 16-bit angles.
constexpr int halfTurn16 = 32768;
constexpr std::int16_t steepestPitch = 8191;
constexpr Float leastPitchWhenFarthest = 896_f;

/// A shoulder button's turn on each frame. A pad with no pressure sensing reports a pressure of 0.
constexpr int digitalTurnSpeed = 500;
constexpr int baseTurnSpeed = 364;
constexpr int deadPressure = 10;

void aimAbovePlayer(Arithmetic fpu, Float height, State& state) {
    FieldOrbit& orbit = state.orbit;
    orbit.rot = {from16(fpu, orbit.pitch16), 0_f, from16(fpu, orbit.yaw16), 0_f};
    const Number back = from16(fpu, wrap16(to16(fpu(orbit.rot.z)) + halfTurn16));
    const Number flat = orbit.distance * cosf(fpu(orbit.rot.x));

    auto& [eye, lookAt] = state.camera(CameraSlot::Field);
    lookAt = state.player.pos;
    lookAt.z = fpu(lookAt.z) + height;
    const Vec4 offset{flat * sinf(back), -1_f * flat * cosf(back), orbit.distance * sinf(fpu(orbit.rot.x)),
                      0_f};
    eye = add(fpu, lookAt, offset);
}

/// 0 for a button that is not held, or too lightly to count.
int turnSpeed(Button button) {
    if (!button.held)
        return 0;
    if (button.pressure == 0)
        return digitalTurnSpeed;
    return button.pressure > deadPressure ? 2 * button.pressure + baseTurnSpeed : 0;
}

int turnAskedFor(Arithmetic fpu, const Pad& pad, Scheme scheme) {
    const int byStick = ftoi(itof(pad.right.power) * (2_f * sinf(fpu(pad.right.angle))));
    if (byStick != 0 || !isSchemeA(scheme))
        return byStick;
    return turnSpeed(pad.l1) != 0 ? turnSpeed(pad.l1) : -turnSpeed(pad.r1);
}

std::int16_t pitchAskedFor(Arithmetic fpu, const Pad& pad, Scheme scheme, std::int16_t pitch) {
    if (isSchemeA(scheme))
        return FieldOrbit::restingPitch;
    return wrap16(pitch - ftoi(itof(pad.right.power) * (2_f * cosf(fpu(pad.right.angle)))));
}

} // namespace

void startFieldCamera(Arithmetic fpu, State& state) {
    state.orbit = {};
    state.orbit.yaw16 = to16(fpu(state.player.heading));
    aimAbovePlayer(fpu, startingAimHeight, state);
}

void followPlayer(Arithmetic fpu, const Pad& pad, State& state) {
    FieldOrbit& orbit = state.orbit;
    orbit.distance =
        std::clamp<Float>(fpu(orbit.distance) + zoomStep(fpu, pad, state.scheme), nearest, farthest);

    const int turn = turnAskedFor(fpu, pad, state.scheme);
    orbit.yaw16 = wrap16(orbit.yaw16 + (isReversed(state.scheme) ? -turn : turn));

    orbit.pitch16 =
        std::min<std::int16_t>(pitchAskedFor(fpu, pad, state.scheme, orbit.pitch16), steepestPitch);
    const Float least = leastPitchWhenFarthest - leastPitchWhenFarthest * ((fpu(farthest) - orbit.distance) /
                                                                           (fpu(farthest) - nearest));
    if (itof(orbit.pitch16) < least)
        orbit.pitch16 = wrap16(ftoi(least));
    aimAbovePlayer(fpu, aimHeight, state);
}

} // namespace camscope::boss
