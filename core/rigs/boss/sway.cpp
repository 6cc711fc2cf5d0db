#include "camscope/rigs/boss/sway.h"

#include "camscope/math/ps2_trig.h"

namespace camscope::boss {
namespace {

Float swayRate(std::uint8_t pressure) {
    if (pressure == 0)
        return 0.015_f + 0.08_f;
    return pressure <= 155 ? 0.015_f : 0.015_f + 0.0008_f * ps2::itof(pressure - 155);
}

} // namespace

Float swayed(Float sway, const Pad& pad, Scheme scheme) {
    const auto push = [&](Float amount) { sway = isReversed(scheme) ? sway - amount : sway + amount; };
    const Float left = ps2::itof(pad.right.power) * sinf(pad.right.angle);
    if (abs(left) > 1_f)
        push(left * 0.00023_f);
    else if (isSchemeA(scheme) && pad.l1.held)
        push(swayRate(pad.l1.pressure));
    else if (isSchemeA(scheme) && pad.r1.held)
        push(-swayRate(pad.r1.pressure));
    return std::clamp(sway, -0.5_f, 0.5_f);
}

} // namespace camscope::boss
