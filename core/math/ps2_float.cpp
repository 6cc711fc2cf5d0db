#include "core/math/ps2_float.h"

#include <cmath>

namespace camscope::ps2 {
namespace {

/// How much wider a double's fraction is than a single's, and how much larger its exponent's bias.
constexpr int extraBits = 29;
constexpr int extraBias = 1023 - 127;

Float cutBits(std::uint64_t bits) {
    return Float::ofParts(static_cast<std::uint32_t>(bits >> 32) & Float::signMask,
                          static_cast<int>(bits >> 52 & 0x7ff) - extraBias,
                          static_cast<std::uint32_t>(bits >> extraBits));
}

Float cut(double value) {
    return cutBits(std::bit_cast<std::uint64_t>(value));
}

} // namespace

double toDouble(Float a) {
    const std::uint64_t size =
        a.isZero() ? 0 : (std::uint64_t{a.magnitude()} << extraBits) + (std::uint64_t{extraBias} << 52);
    return std::bit_cast<double>(std::uint64_t{a.sign()} << 32 | size);
}

Float nearest(double value) {
    constexpr std::uint64_t half = std::uint64_t{1} << (extraBits - 1);
    const auto bits = std::bit_cast<std::uint64_t>(value);
    const std::uint64_t odd = bits >> extraBits & 1; // A tie goes to the even neighbour.
    return cutBits(bits + half - 1 + odd);
}

Float itof(std::int32_t n) {
    return cut(n);
}

std::int32_t ftoi(Float a) {
    return static_cast<std::int32_t>(std::clamp<double>(toDouble(a), INT32_MIN, INT32_MAX));
}

// A double's root of a 24-bit number is never near enough to a boundary for its own rounding to matter.
Float truncating::sqrt(Float a) {
    return cut(std::sqrt(toDouble(abs(a))));
}

Float sqrtf(Float a) {
    if (a.isZero())
        return a;
    return a.isNegative() ? biggest : nearest(std::sqrt(toDouble(a)));
}

} // namespace camscope::ps2
