#pragma once

#include <cstdint>

namespace camscope::room {

/// The follow camera's word of flags or the pad's buttons, or a mask of some of them.
class Flags {
public:
    constexpr Flags() = default;
    constexpr explicit Flags(std::uint32_t bits) : m_bits(bits) {}

    constexpr bool hasAny(Flags mask) const { return (m_bits & mask.m_bits) != 0; }
    constexpr bool has(Flags mask) const { return (m_bits & mask.m_bits) == mask.m_bits; }
    constexpr void set(Flags mask) { m_bits |= mask.m_bits; }
    constexpr void clear(Flags mask) { m_bits &= ~mask.m_bits; }

    friend constexpr Flags operator|(Flags a, Flags b) { return Flags(a.m_bits | b.m_bits); }

private:
    std::uint32_t m_bits = 0;
};

/// Which way the push last went on one axis, and whether it has since turned round.
struct AxisFlags {
    Flags positive;
    Flags negative;
    Flags held;

    constexpr Flags all() const { return positive | negative | held; }
};

namespace flag {
inline constexpr Flags swingNegative{0x4};
inline constexpr Flags swingPositive{0x8};
inline constexpr Flags swinging = swingNegative | swingPositive;
inline constexpr Flags resting{0x40};
inline constexpr Flags linedUp{0x80};
inline constexpr Flags spaced{0x100};
inline constexpr Flags lookChasing{0x400};
inline constexpr Flags atHeight{0x800};
inline constexpr Flags wasNegative{0x8000};
inline constexpr Flags wasPositive{0x10000};
inline constexpr AxisFlags axisX{Flags{0x100000}, Flags{0x1000000}, Flags{0x8000000}};
inline constexpr AxisFlags axisY{Flags{0x200000}, Flags{0x2000000}, Flags{0x10000000}};
inline constexpr AxisFlags axisZ{Flags{0x400000}, Flags{0x4000000}, Flags{0x20000000}};
} // namespace flag

} // namespace camscope::room
