#include "core/emulator/gekko/arithmetic.h"

#include <algorithm>
#include <array>
#include <cfenv>
#include <cmath>
#include <limits>

namespace camscope::guest::gekko {
namespace {

constexpr std::uint64_t fractionMask = (std::uint64_t{1} << 52U) - 1;
constexpr std::uint64_t quietBit = std::uint64_t{1} << 51U;
constexpr double defaultNan = asDouble(0x7FF8000000000000);
constexpr double infinity = std::numeric_limits<double>::infinity();

/// An estimate is a straight line on each of 32 stretches. The numbers are the hardware's.
struct Stretch {
    std::uint64_t base;
    std::uint64_t slope;
};

constexpr std::array<Stretch, 32> reciprocalRootStretches{{
    {0x3FFA000, 0x7A4}, {0x3C29000, 0x700}, {0x38AA000, 0x670}, {0x3572000, 0x5F2}, {0x3279000, 0x584},
    {0x2FB7000, 0x524}, {0x2D26000, 0x4CC}, {0x2AC0000, 0x47E}, {0x2881000, 0x43A}, {0x2665000, 0x3FA},
    {0x2468000, 0x3C2}, {0x2287000, 0x38E}, {0x20C1000, 0x35E}, {0x1F12000, 0x332}, {0x1D79000, 0x30A},
    {0x1BF4000, 0x2E6}, {0x1A7E800, 0x568}, {0x17CB800, 0x4F3}, {0x1552800, 0x48D}, {0x130C000, 0x435},
    {0x10F2000, 0x3E7}, {0x0EFF000, 0x3A2}, {0x0D2E000, 0x365}, {0x0B7C000, 0x32E}, {0x09E5000, 0x2FC},
    {0x0867000, 0x2D0}, {0x06FF000, 0x2A8}, {0x05AB800, 0x283}, {0x046A000, 0x261}, {0x0339800, 0x243},
    {0x0218800, 0x226}, {0x0105800, 0x20B},
}};

constexpr std::array<Stretch, 32> reciprocalStretches{{
    {0xFFF000, 0x3E1}, {0xF07000, 0x3A7}, {0xE1D400, 0x371}, {0xD41000, 0x340}, {0xC71000, 0x313},
    {0xBAC400, 0x2EA}, {0xAF2000, 0x2C4}, {0xA41000, 0x2A0}, {0x999000, 0x27F}, {0x8F9400, 0x261},
    {0x861000, 0x245}, {0x7D0000, 0x22A}, {0x745800, 0x212}, {0x6C1000, 0x1FB}, {0x642800, 0x1E5},
    {0x5C9400, 0x1D1}, {0x555000, 0x1BE}, {0x4E5800, 0x1AC}, {0x47AC00, 0x19B}, {0x413C00, 0x18B},
    {0x3B1000, 0x17C}, {0x352000, 0x16E}, {0x2F5C00, 0x15B}, {0x29F000, 0x15B}, {0x248800, 0x143},
    {0x1F7C00, 0x143}, {0x1A7000, 0x12D}, {0x15BC00, 0x12D}, {0x110800, 0x11A}, {0x0CA000, 0x11A},
    {0x083800, 0x108}, {0x041800, 0x106},
}};

std::uint64_t exponentOf(std::uint64_t bits) {
    return (bits >> 52U) & 0x7FFU;
}

double quieted(double nan) {
    return asDouble(bitsOf(nan) | quietBit);
}

/// In whatever precision `Float` has, and without the final negation.
template <class Float>
Float evaluate(Arithmetic kind, Float a, Float b, Float c) {
    switch (kind) {
    case Arithmetic::Divide:
        return a / b;
    case Arithmetic::Subtract:
        return a - b;
    case Arithmetic::Add:
        return a + b;
    case Arithmetic::Multiply:
        return a * c;
    case Arithmetic::MultiplySubtract:
    case Arithmetic::NegatedMultiplySubtract:
        return std::fma(a, c, -b);
    case Arithmetic::MultiplyAdd:
    case Arithmetic::NegatedMultiplyAdd:
        break;
    }
    return std::fma(a, c, b);
}

/// Zeroes the operand that `kind` does not use, so that later checks can treat all three alike.
Operands usedBy(Arithmetic kind, Operands operands) {
    if (kind == Arithmetic::Multiply)
        operands.b = 0;
    else if (kind < Arithmetic::Multiply)
        operands.c = 0;
    return operands;
}

/// Hosts differ in which NaN they give, so that is decided here.
double finished(Arithmetic kind, double result, const Operands& operands) {
    if (!std::isnan(result))
        return kind >= Arithmetic::NegatedMultiplySubtract ? -result : result;
    for (const double operand : {operands.a, operands.b, operands.c}) {
        if (std::isnan(operand))
            return quieted(operand);
    }
    return defaultNan;
}

bool isSingle(double value) {
    return static_cast<float>(value) == value;
}

/// To 25 significant bits, halves away from zero. The largest doubles would overflow, and stay as they are.
double roundedFactor(double factor) {
    constexpr std::uint64_t half = std::uint64_t{1} << 27U;
    const double rounded = asDouble((bitsOf(factor) + half) & ~(2 * half - 1));
    return std::isfinite(factor) && std::isfinite(rounded) ? rounded : factor;
}

double evaluateRounding(int hostMode, Arithmetic kind, const Operands& operands) {
    // The compiler knows nothing of rounding modes; `volatile` keeps the arithmetic between the two calls.
    const volatile Operands kept = operands;
    const int before = std::fegetround();
    std::fesetround(hostMode);
    const volatile auto result = evaluate<double>(kind, kept.a, kept.b, kept.c);
    std::fesetround(before);
    return result;
}

/// A double that gives the same single as the exact result would. Rounding twice goes wrong only if the first
/// lands halfway between two singles, and then the odd one of the exact result's two neighbours does not.
double evaluateForSingle(Arithmetic kind, const Operands& operands) {
    const double result = evaluate(kind, operands.a, operands.b, operands.c);
    if ((bitsOf(result) & 0xFFFFFFFU) != 0 || isSingle(result))
        return result;
    const double below = evaluateRounding(FE_DOWNWARD, kind, operands);
    return (bitsOf(below) & 1U) != 0 ? below : evaluateRounding(FE_UPWARD, kind, operands);
}

} // namespace

std::uint64_t widened(std::uint32_t single) {
    const auto value = std::bit_cast<float>(single);
    if (!std::isnan(value))
        return bitsOf(value);
    // The host would quiet a signalling NaN.
    return std::uint64_t{single >> 31U} << 63U | bitsOf(infinity) | std::uint64_t{single & 0x7FFFFFU} << 29U;
}

std::uint32_t cutToSingle(std::uint64_t bits) {
    const std::uint64_t exponent = exponentOf(bits);
    const auto top = static_cast<std::uint32_t>(bits >> 32U);
    if (exponent >= 874 && exponent <= 896) { // A denormal single.
        const std::uint64_t significand = (bits & fractionMask) | (fractionMask + 1);
        return (top & 0x80000000U) | static_cast<std::uint32_t>(significand >> (926 - exponent));
    }
    return (top & 0xC0000000U) | static_cast<std::uint32_t>((bits >> 29U) & 0x3FFFFFFFU);
}

std::uint32_t roundedToSingle(double value) {
    return std::isnan(value) ? cutToSingle(bitsOf(quieted(value)))
                             : std::bit_cast<std::uint32_t>(static_cast<float>(value));
}

double inDouble(Arithmetic kind, Operands operands) {
    return finished(kind, evaluate(kind, operands.a, operands.b, operands.c), usedBy(kind, operands));
}

std::uint32_t inSingle(Arithmetic kind, Operands operands) {
    operands = usedBy(kind, operands);
    const auto [a, b, c] = operands;
    const float result =
        isSingle(a) && isSingle(b) && isSingle(c)
            ? evaluate(kind, static_cast<float>(a), static_cast<float>(b), static_cast<float>(c))
            : static_cast<float>(evaluateForSingle(kind, {a, b, roundedFactor(c)}));
    return roundedToSingle(finished(kind, result, operands));
}

std::uint32_t reciprocalEstimate(double value) {
    if (std::isnan(value))
        return roundedToSingle(value);
    const std::uint64_t bits = bitsOf(value);
    const std::uint64_t exponent = exponentOf(bits);
    const auto withSign = [&](double magnitude) {
        return cutToSingle(bitsOf(std::copysign(magnitude, value)));
    };
    if (value == 0)
        return withSign(infinity);
    if (exponent < 895)
        return withSign(std::numeric_limits<float>::max());
    if (exponent > 2045 - 874)
        return withSign(0);
    const Stretch& stretch = reciprocalStretches[(bits >> 47U) & 31U];
    const std::uint64_t fraction = (stretch.base - stretch.slope * ((bits >> 37U) & 0x3FFU)) >> 1U;
    return withSign(asDouble((2045 - exponent) << 52U | fraction << 29U));
}

double reciprocalRootEstimate(double value) {
    if (std::isnan(value))
        return quieted(value);
    if (value == 0)
        return std::copysign(infinity, value);
    if (value < 0)
        return defaultNan;
    if (value == infinity)
        return 0;
    const bool isDenormal = !std::isnormal(value);
    const std::uint64_t bits = bitsOf(isDenormal ? value * 0x1p64 : value);
    const std::uint64_t exponent = exponentOf(bits);
    const Stretch& stretch = reciprocalRootStretches[((bits >> 48U) & 15U) + (exponent % 2 == 0 ? 16 : 0)];
    const std::uint64_t fraction = stretch.base - stretch.slope * ((bits >> 37U) & 0x7FFU);
    return asDouble(((3068 - exponent) >> 1U) << 52U | fraction << 26U) * (isDenormal ? 0x1p32 : 1);
}

std::uint64_t convertedToInteger(double value, bool towardZero) {
    constexpr double lowest = std::numeric_limits<std::int32_t>::min();
    constexpr double highest = std::numeric_limits<std::int32_t>::max();
    const double whole = towardZero ? std::trunc(value) : std::nearbyint(value);
    const auto integer =
        static_cast<std::int32_t>(std::isnan(value) ? lowest : std::clamp(whole, lowest, highest));
    const std::uint64_t upper = integer == 0 && std::signbit(value) ? 0xFFF80001 : 0xFFF80000;
    return upper << 32U | static_cast<std::uint32_t>(integer);
}

std::uint32_t Quantiser::toSingle(std::uint32_t stored) const {
    if (isFloat())
        return stored;
    const unsigned spare = 32 - 8 * size();
    const auto number =
        isSigned() ? static_cast<std::int32_t>(stored << spare) >> spare : static_cast<std::int32_t>(stored);
    return std::bit_cast<std::uint32_t>(std::ldexp(static_cast<float>(number), -m_scale));
}

std::uint32_t Quantiser::toStored(std::uint32_t single) const {
    if (isFloat())
        return single;
    const double scaled = std::ldexp(asDouble(widened(single)), m_scale);
    const double count = size() == 1 ? 0x100 : 0x10000;
    const double lowest = isSigned() ? -count / 2 : 0;
    // A NaN is treated as the infinity of the same sign.
    const double number = std::isnan(scaled) ? std::copysign(infinity, scaled) : scaled;
    return static_cast<std::int32_t>(std::clamp(number, lowest, lowest + count - 1));
}

HostRounding::HostRounding(std::uint64_t fpscr) : m_before(std::fegetround()), m_now(m_before) {
    follow(fpscr);
}

HostRounding::~HostRounding() {
    if (m_now != m_before)
        std::fesetround(m_before);
}

void HostRounding::follow(std::uint64_t fpscr) {
    constexpr std::array modes{FE_TONEAREST, FE_TOWARDZERO, FE_UPWARD, FE_DOWNWARD};
    if (const int wanted = modes[fpscr & 3U]; wanted != m_now) {
        std::fesetround(wanted);
        m_now = wanted;
    }
}

} // namespace camscope::guest::gekko
