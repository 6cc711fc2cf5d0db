#pragma once

#include "core/math/ps2_trig.h"

/// The angles of .hack//Infection. A 16-bit angle counts 65536 to the turn.
namespace camscope::ps2 {

constexpr std::int16_t wrap16(std::int32_t n) {
    return static_cast<std::int16_t>(n);
}

/// RAD2DEG. It does not undo from16(): a positive angle comes back one less, and the camera depends on that.
inline std::int16_t to16(Number radians) {
    return wrap16(ftoi(32768_f * (pi + radians) / pi - 32768_f));
}

/// DEG2RAD.
inline Number from16(Arithmetic fpu, std::int16_t angle) {
    return fpu(pi) * itof(angle) / 32768_f;
}

/// ccGetDirc: the heading along a ground offset. 0 is along -y and π/2 along +x.
inline Number bearing(Float dx, Number dy) {
    Number heading = halfPi + atan2f(dy, dx);
    if (heading > pi)
        heading = heading - twoPi;
    return heading < -pi ? heading + twoPi : heading;
}

} // namespace camscope::ps2
