#include "camscope/math/ps2_trig.h"

#include <numbers>

namespace camscope::ps2 {
namespace {

template <class... Higher>
Float horner(Float z, Float lowest, Higher... higher) {
    if constexpr (sizeof...(higher) == 0)
        return lowest;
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

/// π/2, with more of it taken off at each stage.
constexpr Split quarterTurn1{0x3fc90f80_bits, 0x37354443_bits};
constexpr Split quarterTurn2{0x37354400_bits, 0x2e85a308_bits};
constexpr Split quarterTurn3{0x2e85a300_bits, 0x248d3132_bits};

Float sineSeries(Float z) {
    return horner(z, 0x3c088889_bits, 0xb9500d01_bits, 0x3638ef1b_bits, 0xb2d72f34_bits, 0x2f2ec9d3_bits);
}

Float smallSine(Float h) {
    if (abs(h) < negligibleAngle)
        return h;
    const Float z = h * h;
    return h + z * h * (sineCubic + z * sineSeries(z));
}

Float smallSine(Split angle) {
    const auto [h, l] = angle;
    if (abs(h) < negligibleAngle)
        return h;
    const Float z = h * h;
    const Float v = z * h;
    return h - ((z * (l * 0.5_f - v * sineSeries(z)) - l) - v * sineCubic);
}

Float smallCosine(Split angle) {
    const auto [h, l] = angle;
    if (abs(h) < negligibleAngle)
        return 1_f;
    const Float z = h * h;
    const Float p = z * horner(z, 0x3d2aaaab_bits, 0xbab60b61_bits, 0x37d00d01_bits, 0xb493f27c_bits,
                               0x310f74f6_bits, 0xad47d74e_bits);
    const Float e = z * p - h * l;
    if (abs(h) < 0x3e99999a_bits)
        return 1_f - (z * 0.5_f - e);
    const Float q = abs(h) > 0x3f480000_bits ? 0.28125_f : abs(h) / 4_f;
    return (1_f - q) - ((z * 0.5_f - q) - e);
}

struct Reduced {
    std::uint32_t quarterTurns = 0;
    Split rest;
};

Reduced reduced(std::int32_t quarterTurns, Float remainder, Float correction) {
    const Float head = remainder - correction;
    return {static_cast<std::uint32_t>(quarterTurns), {head, (remainder - head) - correction}};
}

bool mayCancel(Float a, std::int32_t quarterTurns) {
    const Float multiple = nearest(quarterTurns * (std::numbers::pi / 2));
    return quarterTurns >= 32 || a.bits() >> 8 == multiple.bits() >> 8;
}

Reduced reduce(Float a) {
    if (a < 0x4016cbe4_bits) {
        const Float r = a - quarterTurn1.head;
        if (a.bits() >> 4 == halfPi.bits() >> 4)
            return reduced(1, r - quarterTurn2.head, quarterTurn2.tail);
        return reduced(1, r, quarterTurn1.tail);
    }

    constexpr Float twoOverPi = 0x3f22f984_bits;
    const std::int32_t n = ftoi(a * twoOverPi + 0.5_f);
    const Float count = itof(n);
    Float r = a - count * quarterTurn1.head;
    Float w = count * quarterTurn1.tail;
    const auto bitsLost = [&] { return a.exponent() - (r - w).exponent(); };
    const auto refine = [&](Split quarterTurn) {
        const Float u = count * quarterTurn.head;
        const Float finer = r - u;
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

Float sineOf(std::uint32_t quarterTurns, Split rest) {
    const Float value = quarterTurns % 2 == 0 ? smallSine(rest) : smallCosine(rest);
    return quarterTurns % 4 < 2 ? value : -value;
}

Float timesSignOf(Float x, Float value) {
    return x.isNegative() ? -value : value;
}

Float arctangentSeries(Float u) {
    const Float z = u * u;
    const Float w = z * z;
    const Float even = horner(w, 0x3eaaaaab_bits, 0x3e124925_bits, 0x3dba2e6e_bits, 0x3d886b35_bits,
                              0x3d4bda59_bits, 0x3c8569d7_bits);
    const Float odd =
        horner(w, 0xbe4ccccd_bits, 0xbde38e38_bits, 0xbd9d8795_bits, 0xbd6ef16b_bits, 0xbd15a221_bits);
    return u * (z * even + w * odd);
}

Float positiveArctangent(Float a) {
    constexpr Split ofHalf{0x3eed6338_bits, 0x31ac3769_bits};
    constexpr Split ofOne{0x3f490fda_bits, 0x33222168_bits};
    constexpr Split ofThreeHalves{0x3f7b985e_bits, 0x33140fb4_bits};
    constexpr Split ofInfinity{0x3fc90fda_bits, 0x33a22168_bits};
    const auto from = [](Split known, Float u) {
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
    return ofInfinity.head + ofInfinity.tail;
}

Float firstQuadrantAngle(Float y, Float x) {
    const std::int64_t exponentGap = (std::int64_t{y.magnitude()} - x.magnitude()) >> 23;
    if (exponentGap > 60)
        return 0x3fc90fdc_bits;
    if (x.isNegative() && exponentGap < -60)
        return {};
    return positiveArctangent(abs(y / x));
}

} // namespace

Float sinf(Float x) {
    if (abs(x) <= largestUnreduced)
        return timesSignOf(x, smallSine(abs(x)));
    const auto [quarterTurns, rest] = reduce(abs(x));
    return timesSignOf(x, sineOf(quarterTurns, rest));
}

Float cosf(Float x) {
    if (abs(x) <= largestUnreduced)
        return smallCosine({abs(x), 0_f});
    const auto [quarterTurns, rest] = reduce(abs(x));
    return sineOf(quarterTurns + 1, rest);
}

Float atanf(Float x) {
    return timesSignOf(x, positiveArctangent(abs(x)));
}

Float atan2f(Float y, Float x) {
    constexpr Split halfTurn{0x40490fda_bits, 0x34222168_bits}; // Its head is one step below `pi`.
    if (x == 1_f)
        return atanf(y);
    if (y.isZero())
        return x.isNegative() ? timesSignOf(y, halfTurn.head) : y;
    if (x.isZero())
        return timesSignOf(y, halfPi);

    const Float z = firstQuadrantAngle(y, x);
    if (!x.isNegative())
        return timesSignOf(y, z);
    return timesSignOf(y, halfTurn.head - (z - halfTurn.tail));
}

} // namespace camscope::ps2
