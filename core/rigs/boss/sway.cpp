#include "core/rigs/boss/sway.h"

#include "core/math/ps2_trig.h"

namespace camscope::boss {
namespace {

/// In radians, and radians a frame. A pad with no pressure sensing reports a pressure of 0.
constexpr Float maxSway = 0.5_f;
constexpr Float baseSwayRate = 0.015_f;
constexpr Float digitalSwayBonus = 0.08_f;
constexpr Float swayPerPressure = 0.0008_f; ///< For pressure above `lightSwayPressure`.
constexpr Float swayPerStickPower = 0.00023_f;
constexpr int lightSwayPressure = 155;

Float swayRate(Arithmetic fpu, std::uint8_t pressure) {
    if (pressure == 0)
        return fpu(baseSwayRate) + digitalSwayBonus;
    if (pressure <= lightSwayPressure)
        return baseSwayRate;
    return baseSwayRate + fpu(swayPerPressure) * ps2::itof(pressure - lightSwayPressure);
}

} // namespace

Float swayed(Arithmetic fpu, Float sway, const Pad& pad, Scheme scheme) {
    const auto push = [&](Float amount) {
        sway = isReversed(scheme) ? fpu(sway) - amount : fpu(sway) + amount;
    };
    const Number left = ps2::itof(pad.right.power) * sinf(fpu(pad.right.angle));
    if (abs(left) > 1_f)
        push(left * swayPerStickPower);
    else if (isSchemeA(scheme) && pad.l1.held)
        push(swayRate(fpu, pad.l1.pressure));
    else if (isSchemeA(scheme) && pad.r1.held)
        push(-swayRate(fpu, pad.r1.pressure));
    return std::clamp(sway, -maxSway, maxSway);
}

} // namespace camscope::boss
