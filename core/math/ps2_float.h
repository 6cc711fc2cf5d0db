#pragma once

#include <algorithm>
#include <bit>
#include <compare>
#include <cstdint>

/// The PlayStation 2's floats. To calculate with them, choose a model: see ps2_arithmetic.h.
namespace camscope::ps2 {

/// Laid out as an IEEE single, but with no denormals, infinities or NaNs: exponent 0 is a zero, and exponent
/// 255 is an ordinary number.
class Float {
public:
    static constexpr std::uint32_t signMask = 0x80000000;
    static constexpr std::uint32_t fractionMask = 0x007fffff;

    constexpr Float() = default;

    static constexpr Float ofBits(std::uint32_t bits) { return Float(bits); }
    static constexpr Float ofHost(float value) { return Float(std::bit_cast<std::uint32_t>(value)); }

    /// Too large an exponent saturates, and too small a one gives zero.
    static constexpr Float ofParts(std::uint32_t sign, int exponent, std::uint32_t significand) {
        if (exponent < 1 || exponent > 255) [[unlikely]]
            return Float(exponent < 1 ? sign : sign | ~signMask);
        return Float(sign | static_cast<std::uint32_t>(exponent) << 23 | (significand & fractionMask));
    }

    constexpr std::uint32_t bits() const { return m_bits; }
    constexpr std::uint32_t sign() const { return m_bits & signMask; }
    constexpr std::uint32_t magnitude() const { return m_bits & ~signMask; }
    constexpr int exponent() const { return static_cast<int>(magnitude() >> 23); }
    constexpr std::uint64_t significand() const { return (m_bits & fractionMask) | (fractionMask + 1); }

    constexpr bool isZero() const { return (m_bits & 0x7f800000) == 0; }

    /// True for -0 as well.
    constexpr bool isNegative() const { return sign() != 0; }

    /// False where the host would read the same bits as an infinity or a NaN.
    constexpr bool fitsHost() const { return exponent() != 255; }

    /// By value, so all zeros are equal.
    friend constexpr bool operator==(Float a, Float b) { return a.rank() == b.rank(); }
    friend constexpr std::weak_ordering operator<=>(Float a, Float b) { return a.rank() <=> b.rank(); }

private:
    constexpr explicit Float(std::uint32_t bits) : m_bits(bits) {}

    constexpr std::int32_t rank() const {
        const auto size = static_cast<std::int32_t>(isZero() ? 0 : magnitude());
        return isNegative() ? -size : size;
    }

    std::uint32_t m_bits = 0;
};

inline namespace literals {

/// The nearest IEEE single, as the game's compiler would have stored it.
consteval Float operator""_f(long double value) {
    return Float::ofHost(static_cast<float>(value));
}

consteval Float operator""_f(unsigned long long value) {
    return Float::ofHost(static_cast<float>(value));
}

consteval Float operator""_bits(unsigned long long bits) {
    return Float::ofBits(static_cast<std::uint32_t>(bits));
}

} // namespace literals

inline constexpr Float pi = 0x40490fdb_bits;
inline constexpr Float halfPi = 0x3fc90fdb_bits;
inline constexpr Float twoPi = 0x40c90fdb_bits;
inline constexpr Float biggest = 0x7fffffff_bits;

constexpr Float operator-(Float a) {
    return Float::ofBits(a.bits() ^ Float::signMask);
}

constexpr Float abs(Float a) {
    return Float::ofBits(a.magnitude());
}

/// The exact result, cut toward zero. A real console departs from that in the last bit of some results.
namespace truncating {

constexpr Float add(Float a, Float b) {
    if (b.isZero())
        return a.isZero() ? Float::ofBits(a.sign() & b.sign()) : a;
    if (a.isZero())
        return b;

    const bool aIsLarger = a.magnitude() >= b.magnitude();
    const Float large = aIsLarger ? a : b;
    const Float small = aIsLarger ? b : a;
    // The shift is capped so that no bit is lost: however small, an operand can take the sum a step down.
    const int shift = std::min(large.exponent() - small.exponent(), 32);
    const std::uint64_t head = large.significand() << 32;
    const std::uint64_t tail = small.significand() << (32 - shift);
    const std::uint64_t sum = a.sign() == b.sign() ? head + tail : head - tail;
    if (sum == 0)
        return {};
    const int zeros = std::countl_zero(sum);
    return Float::ofParts(large.sign(), large.exponent() + 8 - zeros,
                          static_cast<std::uint32_t>(sum << zeros >> 40));
}

constexpr Float multiply(Float a, Float b) {
    const std::uint32_t sign = a.sign() ^ b.sign();
    if (a.isZero() || b.isZero())
        return Float::ofBits(sign);
    const std::uint64_t product = a.significand() * b.significand();
    const auto carry = static_cast<int>(product >> 47);
    return Float::ofParts(sign, a.exponent() + b.exponent() - 127 + carry,
                          static_cast<std::uint32_t>(product >> (23 + carry)));
}

/// A zero divisor saturates, even in 0 / 0.
constexpr Float divide(Float a, Float b) {
    const std::uint32_t sign = a.sign() ^ b.sign();
    if (b.isZero())
        return Float::ofBits(sign | biggest.bits());
    if (a.isZero())
        return Float::ofBits(sign);
    const auto quotient = static_cast<std::uint32_t>((a.significand() << 24) / b.significand());
    const auto carry = static_cast<int>(quotient >> 24);
    return Float::ofParts(sign, a.exponent() - b.exponent() + 126 + carry, quotient >> carry);
}

/// The root of the absolute value.
Float sqrt(Float a);

} // namespace truncating

/// Exact, and always finite.
double toDouble(Float a);

/// Rounds to nearest, as the game's software doubles do.
Float nearest(double value);

/// Both cut toward zero, and ftoi() saturates.
Float itof(std::int32_t n);
std::int32_t ftoi(Float a);

/// The C library's root: rounded to nearest, and `biggest` for a negative number.
Float sqrtf(Float a);

} // namespace camscope::ps2
