#include "core/math/ps2_trig.h"

#include <numbers>

namespace camscope::ps2 {
namespace {

template <class... Higher>
Number horner(Number z, Float lowest, Higher... higher) {
    if constexpr (sizeof...(higher) == 0)
        return z.fpu()(lowest);
    else
        return lowest + z * horner(z, higher...);
}

/// A number held as a sum, for more precision than one float has.
struct Split {
    Float head;
    Float tail;
};

constexpr Float largestUnreduced = 0x3f490fd8_bits;
constexpr Float negligibleAngle = 0x32000000_bits;
constexpr Float sineCubic = 0xbe2aaaab_bits;

/// π/2 in ever finer parts, for reducing an angle in stages.
constexpr Split quarterTurn1{0x3fc90f80_bits, 0x37354443_bits};
constexpr Split quarterTurn2{0x37354400_bits, 0x2e85a308_bits};
constexpr Split quarterTurn3{0x2e85a300_bits, 0x248d3132_bits};

Number sineSeries(Number z) {
    return horner(z, 0x3c088889_bits, 0xb9500d01_bits, 0x3638ef1b_bits, 0xb2d72f34_bits, 0x2f2ec9d3_bits);
}

Number smallSine(Number h) {
    if (abs(h) < negligibleAngle)
        return h;
    const Number z = h * h;
    return h + z * h * (sineCubic + z * sineSeries(z));
}

/// The sine of h + l, where l is a small correction to h.
Number smallSine(Number h, Number l) {
    if (abs(h) < negligibleAngle)
        return h;
    const Number z = h * h;
    const Number v = z * h;
    return h - ((z * (l * 0.5_f - v * sineSeries(z)) - l) - v * sineCubic);
}

Number smallCosine(Number h, Float l) {
    if (abs(h) < negligibleAngle)
        return h.fpu()(1_f);
    const Number z = h * h;
    const Number p = z * horner(z, 0x3d2aaaab_bits, 0xbab60b61_bits, 0x37d00d01_bits, 0xb493f27c_bits,
                                0x310f74f6_bits, 0xad47d74e_bits);
    const Number e = z * p - h * l;
    if (abs(h) < 0x3e99999a_bits)
        return 1_f - (z * 0.5_f - e);
    const Number q = abs(h) > 0x3f480000_bits ? h.fpu()(0.28125_f) : abs(h) / 4_f;
    return (1_f - q) - ((z * 0.5_f - q) - e);
}

struct Reduced {
    std::uint32_t quarterTurns = 0;
    Number head;
    Number tail;
};

Reduced reduced(std::int32_t quarterTurns, Number remainder, Float correction) {
    const Number head = remainder - correction;
    return {static_cast<std::uint32_t>(quarterTurns), head, (remainder - head) - correction};
}

bool mayCancel(Float a, std::int32_t quarterTurns) {
    const Float multiple = nearest(quarterTurns * (std::numbers::pi / 2));
    return quarterTurns >= 32 || a.bits() >> 8 == multiple.bits() >> 8;
}

Reduced reduce(Number a) {
    if (a < 0x4016cbe4_bits) {
        const Number r = a - quarterTurn1.head;
        if (a.value().bits() >> 4 == halfPi.bits() >> 4)
            return reduced(1, r - quarterTurn2.head, quarterTurn2.tail);
        return reduced(1, r, quarterTurn1.tail);
    }

    constexpr Float twoOverPi = 0x3f22f984_bits;
    const std::int32_t n = ftoi(a * twoOverPi + 0.5_f);
    const Number count = a.fpu()(itof(n));
    Number r = a - count * quarterTurn1.head;
    Float w = count * quarterTurn1.tail;
    const auto bitsLost = [&] { return a.value().exponent() - (r - w).value().exponent(); };
    const auto refine = [&](Split quarterTurn) {
        const Number u = count * quarterTurn.head;
        const Number finer = r - u;
        w = count * quarterTurn.tail - ((r - finer) - u);
        r = finer;
    };
    if (mayCancel(a, n) && bitsLost() > 8) {
        refine(quarterTurn2);
        if (bitsLost() > 25)
            refine(quarterTurn3);
    }
    return reduced(n, r, w);
}

Number sineOf(std::uint32_t quarterTurns, Number head, Number tail) {
    const Number value = quarterTurns % 2 == 0 ? smallSine(head, tail) : smallCosine(head, tail);
    return quarterTurns % 4 < 2 ? value : -value;
}

Number timesSignOf(Number x, Float value) {
    return x.fpu()(x.value().isNegative() ? -value : value);
}

Number arctangentSeries(Number u) {
    const Number z = u * u;
    const Number w = z * z;
    const Number even = horner(w, 0x3eaaaaab_bits, 0x3e124925_bits, 0x3dba2e6e_bits, 0x3d886b35_bits,
                               0x3d4bda59_bits, 0x3c8569d7_bits);
    const Number odd =
        horner(w, 0xbe4ccccd_bits, 0xbde38e38_bits, 0xbd9d8795_bits, 0xbd6ef16b_bits, 0xbd15a221_bits);
    return u * (z * even + w * odd);
}

Number positiveArctangent(Number a) {
    constexpr Split ofHalf{0x3eed6338_bits, 0x31ac3769_bits};
    constexpr Split ofOne{0x3f490fda_bits, 0x33222168_bits};
    constexpr Split ofThreeHalves{0x3f7b985e_bits, 0x33140fb4_bits};
    constexpr Split ofInfinity{0x3fc90fda_bits, 0x33a22168_bits};
    const auto from = [](Split known, Number u) {
        return known.head - ((arctangentSeries(u) - known.tail) - u);
    };

    if (a < 0x31000000_bits)
        return a;
    if (a < 0.4375_f)
        return a - arctangentSeries(a);
    if (a < 0.6875_f)
        return from(ofHalf, ((a + a) - 1_f) / (a + 2_f));
    if (a < 1.1875_f)
        return from(ofOne, (a - 1_f) / (a + 1_f));
    if (a < 2.4375_f)
        return from(ofThreeHalves, (a - 1.5_f) / (a * 1.5_f + 1_f));
    if (a < 0x50800000_bits)
        return from(ofInfinity, -1_f / a);
    return a.fpu()(ofInfinity.head) + ofInfinity.tail;
}

Float firstQuadrantAngle(Number y, Float x) {
    const std::int64_t exponentGap = (std::int64_t{y.value().magnitude()} - x.magnitude()) >> 23;
    if (exponentGap > 60)
        return 0x3fc90fdc_bits;
    if (x.isNegative() && exponentGap < -60)
        return {};
    return positiveArctangent(abs(y / x));
}

} // namespace

Number sinf(Number x) {
    if (abs(x) <= largestUnreduced)
        return timesSignOf(x, smallSine(abs(x)));
    const auto [quarterTurns, head, tail] = reduce(abs(x));
    return timesSignOf(x, sineOf(quarterTurns, head, tail));
}

Number cosf(Number x) {
    if (abs(x) <= largestUnreduced)
        return smallCosine(abs(x), 0_f);
    const auto [quarterTurns, head, tail] = reduce(abs(x));
    return sineOf(quarterTurns + 1, head, tail);
}

Number atanf(Number x) {
    return timesSignOf(x, positiveArctangent(abs(x)));
}

Number atan2f(Number y, Float x) {
    constexpr Split halfTurn{0x40490fda_bits, 0x34222168_bits}; // Its head is one step below `pi`.
    if (x == 1_f)
        return atanf(y);
    if (y.value().isZero())
        return x.isNegative() ? timesSignOf(y, halfTurn.head) : y;
    if (x.isZero())
        return timesSignOf(y, halfPi);

    const Number z = y.fpu()(firstQuadrantAngle(y, x));
    if (!x.isNegative())
        return timesSignOf(y, z);
    return timesSignOf(y, halfTurn.head - (z - halfTurn.tail));
}

} // namespace camscope::ps2
