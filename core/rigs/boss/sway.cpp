#include "core/rigs/boss/sway.h"

#include "core/math/ps2_trig.h"

namespace camscope::boss {
namespace {

Float swayRate(Arithmetic fpu, std::uint8_t pressure) {
    if (pressure == 0)
        return fpu(0.015_f) + 0.08_f;
    if (pressure <= 155)
        return 0.015_f;
    return 0.015_f + fpu(0.0008_f) * ps2::itof(pressure - 155);
}

} // namespace

Float swayed(Arithmetic fpu, Float sway, const Pad& pad, Scheme scheme) {
    const auto push = [&](Float amount) {
        sway = isReversed(scheme) ? fpu(sway) - amount : fpu(sway) + amount;
    };
    const Number left = ps2::itof(pad.right.power) * sinf(fpu(pad.right.angle));
    if (abs(left) > 1_f)
        push(left * 0.00023_f);
    else if (isSchemeA(scheme) && pad.l1.held)
        push(swayRate(fpu, pad.l1.pressure));
    else if (isSchemeA(scheme) && pad.r1.held)
        push(-swayRate(fpu, pad.r1.pressure));
    return std::clamp(sway, -0.5_f, 0.5_f);
}

} // namespace camscope::boss
