#pragma once

#include <array>
#include <cstdint>

namespace camscope {

/// The bits of state in MT19937.
constexpr std::uint32_t twisterDegree = 19937;

/// Which of `twisterDegree` successive words of MT19937 give, XORed together, the word `distance` after the
/// first of them. They are the terms of t^distance modulo the generator's characteristic polynomial.
class TwisterJump {
public:
    explicit TwisterJump(std::uint64_t distance);

    bool uses(std::uint32_t offset) const { return (m_terms[offset / 64] >> offset % 64 & 1) != 0; }

private:
    static constexpr std::uint32_t limbCount = twisterDegree / 64 + 1;

    void square(bool timesT);
    void reduce();
    void add(std::uint64_t terms, std::uint32_t lowestPower);

    /// A polynomial over GF(2), lowest power first, with room for its square.
    std::array<std::uint64_t, 2 * std::size_t{limbCount}> m_terms{1};
};

} // namespace camscope
