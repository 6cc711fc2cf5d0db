#include "core/rigs/boss/zoom.h"

#include "core/math/ps2_trig.h"
#include "core/rigs/boss/sway.h"

#include <cstdlib>

namespace camscope::boss {
namespace {

using ps2::itof;

/// An ease ends when it is nearer than this to its goal.
constexpr Float closeEnough = 8_f;

/// In units a frame. A pad with no pressure sensing reports a pressure of 0.
constexpr Float digitalZoomRate = 125.25_f;
constexpr Float baseZoomRate = 30_f;
constexpr Float zoomPerPressure = 0.75_f; ///< For pressure above `lightZoomPressure`.
constexpr int lightZoomPressure = 128;

/// The stick zooms once it leaves the dead zone, by its distance from the offset.
constexpr Float stickDeadZone = 64_f;
constexpr Float stickOffset = 32_f;
constexpr Float zoomPerStickPower = 0.4_f;

Float zoomRate(Arithmetic fpu, std::uint8_t pressure) {
    if (pressure == 0)
        return digitalZoomRate;
    if (pressure <= lightZoomPressure)
        return baseZoomRate;
    return baseZoomRate + fpu(zoomPerPressure) * itof(pressure - lightZoomPressure);
}

void nudge(const Parameters& parameters, const Pad& pad, Scheme scheme, Float& y, Zoom& done) {
    constexpr Float stickDown = 0x3f490fdb_bits;
    constexpr Float stickUp = 0x4016cbe4_bits;
    const Arithmetic fpu = parameters.fpu();
    const bool leans = pad.right.power >= 2;
    done.outward = isSchemeA(scheme) ? leans && abs(pad.right.angle) < stickDown : pad.r2.held;
    done.inward = isSchemeA(scheme) ? leans && abs(pad.right.angle) > stickUp : pad.r1.held;
    if (done.outward || done.inward)
        done.step = zoomStep(fpu, pad, scheme);

    done.asked = fpu.add(y, done.step);
    // Each direction is clamped only at its own end, so R1 and R2 together take the eye past the far end.
    if (done.outward)
        y = std::min(fpu.add(y, done.step), parameters.farEnd());
    if (done.inward)
        y = std::max(fpu.add(y, done.step), parameters.nearEnd());
}

Mode modeAskedFor(const Pad& pad, Scheme scheme) {
    if (isSchemeA(scheme) ? pad.r2.held : pad.l1.held && !pad.l2Held)
        return Mode::EasingIn;
    return pad.l2Held ? Mode::EasingOut : Mode::Pad;
}

void followPad(const Parameters& parameters, const Pad& pad, Scheme scheme, BossCam& cam, Zoom& done) {
    cam.cameraType = scheme;
    if (cam.exLock != 0)
        return;
    nudge(parameters, pad, scheme, cam.moveTransfer.y, done);
    cam.mode = modeAskedFor(pad, scheme);
    if (parameters.swayEnabled)
        cam.sway = swayed(parameters.fpu(), cam.sway, pad, scheme);
}

/// Moves a quarter of `gap` toward `goal`, or else ends the mode on the goal.
void ease(Float goal, Number gap, BossCam& cam) {
    Float& y = cam.moveTransfer.y;
    if (gap < closeEnough) {
        y = goal;
        cam.mode = Mode::Pad;
    } else {
        y = y < goal ? y + gap / 4_f : y - gap / 4_f;
    }
}

/// The game measures along the world's y axis here, whichever way the camera faces.
void prepareToDrawBack(Arithmetic fpu, BossCam& cam) {
    const Number y = fpu(cam.moveTransfer.y);
    const std::int32_t apart = ftoi(abs(fpu(cam.steady.eye.y) - cam.steady.lookAt.y));
    const Float extra = itof(static_cast<std::int32_t>(std::abs(std::int64_t{apart} - cam.range.goal)));
    cam.range.goal = ftoi(abs(cam.steady.eye.y) < itof(cam.range.goal) ? y + extra : y - extra);
    cam.range.saved = y;
}

void prepareToComeBack(RangeMove& range) {
    if (range.saved != 0_f)
        range.goal = ftoi(range.saved);
    range.saved = 0_f;
}

void moveToRange(Arithmetic fpu, BossCam& cam) {
    if (cam.range.started) {
        const Float goal = itof(cam.range.goal);
        ease(goal, abs(fpu(goal) - cam.moveTransfer.y), cam);
    } else if (cam.mode == Mode::DrawingBack) {
        prepareToDrawBack(fpu, cam);
    } else {
        prepareToComeBack(cam.range);
    }
    cam.range.started = cam.mode != Mode::Pad;
}

} // namespace

Float zoomStep(Arithmetic fpu, const Pad& pad, Scheme scheme) {
    if (isSchemeA(scheme)) {
        const Number down = itof(pad.right.power) * cosf(fpu(pad.right.angle));
        if (down > stickDeadZone)
            return (down - stickOffset) * zoomPerStickPower;
        return down < -stickDeadZone ? (down + stickOffset) * zoomPerStickPower : fpu(0_f);
    }
    if (pad.r2.held)
        return zoomRate(fpu, pad.r2.pressure);
    return pad.r1.held ? -zoomRate(fpu, pad.r1.pressure) : 0_f;
}

Zoom zoom(const Parameters& parameters, const Pad& pad, Scheme scheme, BossCam& cam) {
    const Arithmetic fpu = parameters.fpu();
    Zoom done;
    done.mode = cam.mode;
    done.from = cam.moveTransfer.y;
    switch (cam.mode) {
    case Mode::Pad:
        followPad(parameters, pad, scheme, cam, done);
        break;
    case Mode::EasingIn:
        ease(parameters.nearEnd(), fpu(done.from) - parameters.nearEnd(), cam);
        break;
    case Mode::EasingOut:
        ease(parameters.farEnd(), fpu(parameters.farEnd()) - done.from, cam);
        break;
    case Mode::DrawingBack:
    case Mode::ComingBack:
        done.prepared = !cam.range.started;
        moveToRange(fpu, cam);
        break;
    default:
        break;
    }
    return done;
}

} // namespace camscope::boss
