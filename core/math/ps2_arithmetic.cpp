#include "core/math/ps2_arithmetic.h"

#include <array>
#include <cmath>

namespace camscope::ps2 {
namespace {

/// A number as the multiplier and the divider hold it: the sum of two words, not yet added.
struct CarrySave {
    std::uint32_t sum = 0;
    std::uint32_t carry = 0;
};

/// A row of full adders.
constexpr CarrySave addThree(std::uint32_t x, std::uint32_t y, std::uint32_t z) {
    return {x ^ y ^ z, ((x & y) | (x & z) | (y & z)) << 1};
}

std::uint32_t significandOf(Float a) {
    return static_cast<std::uint32_t>(a.significand());
}

/// The multiplier leaves out some of the low columns of its Booth-coded rows, and with them at times a carry.
bool losesCarry(std::uint32_t a, std::uint32_t b) {
    std::array<std::uint32_t, 8> row{};
    std::array<std::uint32_t, 8> negation{}; // The 1 that turns a row's complement into its negative.
    for (unsigned k = 0; k < row.size(); ++k) {
        constexpr std::array<int, 8> digits{0, 1, 1, 2, -2, -1, -1, 0};
        const int digit = digits[b << 1 >> (2 * k) & 7];
        const std::uint32_t multiple = a * std::abs(digit);
        row[k] = (digit < 0 ? ~multiple : multiple) << (2 * k);
        negation[k] = digit < 0 ? 1U << (2 * k) : 0;
    }
    const CarrySave first = addThree(row[1], row[2], row[3]);
    const CarrySave second = addThree(row[4] & ~0x7FFU, row[5] & ~0xFFFU, row[6]);
    const CarrySave low = addThree(row[0], first.sum, first.carry);
    const CarrySave high = addThree(row[7] | (negation[5] + (row[5] & 0x400)), second.sum,
                                    second.carry | negation[6] | (row[5] & 0x800));
    const CarrySave upper = addThree(low.carry, high.sum, high.carry);
    const CarrySave all = addThree(low.sum, upper.sum, upper.carry);
    const std::uint32_t kept = (all.sum >> 15) + ((all.carry + negation[7]) >> 15);
    return ((kept ^ (a * b) >> 15) & 1) != 0;
}

/// The divider picks each of 25 digits (-1, 0 or 1) from the top bits of the remainder alone, and never
/// corrects the last. `termFor(result, step)` is what a digit subtracts from the remainder.
template <class Term>
std::uint32_t divideByDigits(std::uint32_t dividend, Term termFor) {
    CarrySave remainder{dividend, 0};
    std::int32_t result = 0;
    std::int32_t digit = 1;
    for (std::int32_t weight = 1 << 24; weight != 0; weight >>= 1) {
        const std::uint32_t term = termFor(result, digit * weight);
        result += digit * weight;
        const CarrySave next = digit > 0 ? addThree(remainder.sum, remainder.carry + 1, ~term)
                                         : addThree(remainder.sum, remainder.carry, digit < 0 ? term : 0);
        const CarrySave seen = digit == 0 ? remainder : next;
        const auto estimate =
            static_cast<std::int32_t>(((seen.sum & 0xFF000000) + seen.carry) | (seen.sum & 0xFFFFFF));
        digit = estimate >= 1 << 23 ? 1 : estimate < -(1 << 24) ? -1 : 0;
        remainder = {next.sum << 1, next.carry << 1};
    }
    return result;
}

/// Unlike a float's own range, this exponent may lie outside 1 to 255.
struct Product {
    std::uint32_t sign = 0;
    int exponent = 0;
    std::uint32_t significand = 0;

    Float value() const { return Float::ofParts(sign, exponent, significand); }
};

Product consoleProduct(Float a, Float b) {
    const std::uint32_t sign = a.sign() ^ b.sign();
    if (a.isZero() || b.isZero())
        return {sign};
    std::uint64_t product = a.significand() * b.significand();
    // The lost carry is worth 2^15, so it shows only if it borrows from the bits that are kept.
    if ((product & 0x7F8000) == 0 && losesCarry(significandOf(a), significandOf(b)))
        product -= 1 << 15;
    const auto carry = static_cast<int>(product >> 47);
    return {sign, a.exponent() + b.exponent() - 127 + carry,
            static_cast<std::uint32_t>(product >> (23 + carry))};
}

/// The exact a / sqrt(b), cut toward zero.
Float cutQuotientOfRoot(Float a, Float b) {
    if (a.isZero() || b.isZero())
        return truncating::divide(a, abs(b));
    const double dividend = toDouble(a);
    const double square = toDouble(abs(b));
    const Float near = nearest(dividend / std::sqrt(square));
    // Squares of floats are exact in a double, and a fused result has the exact one's sign.
    if (std::fma(toDouble(near) * toDouble(near), square, -dividend * dividend) <= 0)
        return near;
    const Float below = Float::ofBits(near.bits() - 1);
    return below.isZero() ? Float::ofBits(a.sign()) : below;
}

std::uint32_t patternRank(Float a) {
    return a.isNegative() ? ~a.bits() : a.bits() | Float::signMask;
}

} // namespace

Float console::add(Float a, Float b) {
    // When it is aligned with the larger operand, the smaller keeps only one guard bit.
    const auto guarded = [](Float small, int gap) {
        if (gap > 24)
            return Float::ofBits(small.sign());
        return gap > 1 ? Float::ofBits(small.bits() & ~0U << (gap - 1)) : small;
    };
    const int gap = a.exponent() - b.exponent();
    return truncating::add(guarded(a, -gap), guarded(b, gap));
}

Float console::multiply(Float a, Float b) {
    return consoleProduct(a, b).value();
}

Float console::divide(Float a, Float b) {
    if (a.isZero() || b.isZero())
        return truncating::divide(a, b);
    const std::uint32_t quotient = divideByDigits(
        4 * significandOf(a), [&](std::int32_t, std::int32_t) { return 4 * significandOf(b); });
    const int excess = static_cast<int>(std::bit_width(quotient)) - 24;
    return Float::ofParts(a.sign() ^ b.sign(), a.exponent() - b.exponent() + 126 + excess,
                          static_cast<std::uint32_t>(std::uint64_t{quotient} << 8 >> (8 + excess)));
}

Float console::sqrt(Float a) {
    if (a.isZero())
        return {};
    const std::uint32_t root = divideByDigits(
        significandOf(a) * (a.exponent() % 2 != 0 ? 2 : 4),
        [](std::int32_t result, std::int32_t step) { return static_cast<std::uint32_t>(2 * result + step); });
    return Float::ofParts(0, (a.exponent() + 127) / 2, root >> 1);
}

bool console::isBelow(Float a, Float b) {
    return patternRank(a) < patternRank(b);
}

Float Arithmetic::divideByRoot(Float a, Float b) const {
    return m_truncates ? cutQuotientOfRoot(a, b) : console::divide(a, console::sqrt(b));
}

Float Arithmetic::multiplyAdd(Float sum, Float a, Float b) const {
    if (m_truncates)
        return truncating::add(sum, truncating::multiply(a, b));
    const Product product = consoleProduct(a, b);
    const bool overflowed = product.exponent > 255;
    return overflowed ? product.value() : console::add(sum, product.value());
}

} // namespace camscope::ps2
