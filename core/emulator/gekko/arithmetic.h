#pragma once

#include <bit>
#include <cstdint>

/// The Gekko's floats. A single is passed as its bits, since a host may change a NaN that it handles.
namespace camscope::guest::gekko {

constexpr double asDouble(std::uint64_t bits) {
    return std::bit_cast<double>(bits);
}

constexpr std::uint64_t bitsOf(double value) {
    return std::bit_cast<std::uint64_t>(value);
}

/// As `lfs` and `stfs` convert: neither rounds.
std::uint64_t widened(std::uint32_t single);
std::uint32_t cutToSingle(std::uint64_t bits);

std::uint32_t roundedToSingle(double value);

/// The numbers are bits 1 to 5 of the instructions, in all three precisions.
enum class Arithmetic : std::uint8_t {
    Divide = 18,
    Subtract = 20,
    Add = 21,
    Multiply = 25,
    MultiplySubtract = 28,
    MultiplyAdd = 29,
    NegatedMultiplySubtract = 30,
    NegatedMultiplyAdd = 31,
};

/// Named as the instructions' fields: a product is a × c.
struct Operands {
    double a = 0;
    double b = 0;
    double c = 0;
};

/// These round once, in the host's rounding mode. In single precision c is first rounded to 25 bits.
double inDouble(Arithmetic kind, Operands operands);
std::uint32_t inSingle(Arithmetic kind, Operands operands);

std::uint32_t reciprocalEstimate(double value);
double reciprocalRootEstimate(double value);

/// All 64 bits of the result of `fctiw` or `fctiwz`.
std::uint64_t convertedToInteger(double value, bool towardZero);

/// The type and scale in one half of a GQR: how `psq_l` or `psq_st` finds a number in memory.
class Quantiser {
public:
    explicit Quantiser(std::uint32_t half)
        : m_type(half & 7U), m_scale(static_cast<std::int32_t>(half << 18U) >> 26) {}

    bool isReserved() const { return m_type >= 1 && m_type <= 3; }
    bool isFloat() const { return m_type == 0; }
    std::uint32_t size() const { return isFloat() ? 4 : 1 + m_type % 2; }

    std::uint32_t toSingle(std::uint32_t stored) const;
    std::uint32_t toStored(std::uint32_t single) const;

private:
    bool isSigned() const { return m_type >= 6; }

    std::uint32_t m_type;
    int m_scale;
};

/// Keeps the host in the guest's rounding mode for as long as it lives.
class HostRounding {
public:
    explicit HostRounding(std::uint64_t fpscr);
    ~HostRounding();
    HostRounding(const HostRounding&) = delete;
    HostRounding& operator=(const HostRounding&) = delete;

    void follow(std::uint64_t fpscr);

private:
    int m_before;
    int m_now;
};

} // namespace camscope::guest::gekko
