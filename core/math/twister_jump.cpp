#include "core/math/twister_jump.h"

#include <bit>

namespace camscope {
namespace {

/// The characteristic polynomial's powers below its degree, as Berlekamp-Massey finds them in any output bit.
constexpr std::array<std::uint16_t, 134> lowerPowers{
    0,     1189,  1416,  1585,  1643,  1870,  2493,  2773,  3000,  3227,  3454,  3681,  3908,  4135,  4362,
    4753,  5661,  6337,  6569,  7129,  7477,  7525,  7583,  7752,  7979,  8206,  9505,  9901,  9969,  10128,
    10693, 10761, 10920, 11089, 11147, 11157, 11215, 11321, 11374, 11384, 11485, 11611, 11712, 11717, 11838,
    11881, 11944, 11997, 12277, 12335, 12393, 12504, 12509, 12620, 12673, 12731, 12736, 12789, 12905, 12958,
    12963, 13137, 13185, 13190, 13243, 13301, 13412, 13528, 13533, 13639, 13697, 13760, 13813, 13866, 14093,
    14151, 14209, 14320, 14325, 14436, 14547, 14552, 14605, 14721, 14774, 14779, 14953, 15001, 15006, 15059,
    15117, 15228, 15344, 15349, 15455, 15513, 15576, 15629, 15682, 15909, 15967, 16025, 16136, 16141, 16252,
    16363, 16368, 16421, 16537, 16590, 16595, 16817, 16822, 16875, 16933, 17044, 17160, 17271, 17329, 17445,
    17498, 17725, 17783, 17841, 17952, 18068, 18179, 18237, 18406, 18633, 18691, 18860, 19087, 19314};

/// Moves bit i to bit 2i, which over GF(2) is all that squaring does.
std::uint64_t spread(std::uint32_t bits) {
    std::uint64_t wide = 0;
    for (int i = 0; i < 32; ++i)
        wide |= std::uint64_t{bits >> i & 1} << 2 * i;
    return wide;
}

} // namespace

TwisterJump::TwisterJump(std::uint64_t distance) {
    for (int bit = 63 - std::countl_zero(distance); bit >= 0; --bit) {
        square((distance >> bit & 1) != 0);
        reduce();
    }
}

void TwisterJump::square(bool timesT) {
    const int shift = timesT ? 1 : 0;
    for (std::size_t i = limbCount; i-- > 0;) {
        const std::uint64_t limb = m_terms[i];
        m_terms[2 * i] = spread(static_cast<std::uint32_t>(limb)) << shift;
        m_terms[2 * i + 1] = spread(static_cast<std::uint32_t>(limb >> 32)) << shift;
    }
}

void TwisterJump::reduce() {
    // 64 powers go at once: the next power down is far enough below the degree that they cannot come back.
    static_assert(twisterDegree - lowerPowers.back() >= 64);
    constexpr std::uint32_t shift = twisterDegree % 64;
    for (std::uint32_t i = limbCount; i-- > 0;) {
        const std::uint32_t limb = i + twisterDegree / 64;
        const std::uint64_t excess = m_terms[limb] >> shift | m_terms[limb + 1] << (64 - shift);
        if (excess == 0)
            continue;
        add(excess, 64 * i + twisterDegree);
        for (const std::uint32_t power : lowerPowers)
            add(excess, 64 * i + power);
    }
}

void TwisterJump::add(std::uint64_t terms, std::uint32_t lowestPower) {
    const std::uint32_t shift = lowestPower % 64;
    m_terms[lowestPower / 64] ^= terms << shift;
    if (shift != 0)
        m_terms[lowestPower / 64 + 1] ^= terms >> (64 - shift);
}

} // namespace camscope
