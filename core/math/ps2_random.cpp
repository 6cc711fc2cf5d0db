#include "core/math/ps2_random.h"

#include "core/math/twister_jump.h"

namespace camscope::ps2 {
namespace {

constexpr std::uint32_t middleWord = 397;

/// Beyond about this many words, jumping ahead is quicker than generating each one.
constexpr std::uint64_t maxWalk = 500'000;

std::uint32_t twist(std::uint32_t oldest, std::uint32_t next, std::uint32_t middle) {
    const std::uint32_t joined = (oldest & 0x80000000) | (next & 0x7fffffff);
    return middle ^ (joined >> 1) ^ ((joined & 1) * 0x9908b0df);
}

std::uint32_t temper(std::uint32_t word) {
    word ^= word >> 11;
    word ^= (word << 7) & 0x9d2c5680;
    word ^= (word << 15) & 0xefc60000;
    return word ^ (word >> 18);
}

} // namespace

Random::Random() {
    std::uint32_t seed = 4352;
    const auto nextHalf = [&] {
        const std::uint32_t half = seed >> 16;
        seed = 69069 * seed + 1;
        return half;
    };
    for (std::uint32_t& word : m_words) {
        word = nextHalf() << 16;
        word |= nextHalf();
    }
}

std::int32_t Random::draw(std::uint32_t number) {
    const std::uint64_t position = std::uint64_t{number} + wordCount; // The seed's words are never drawn.
    if (position + wordCount < m_end)
        *this = Random();
    if (position > m_end + maxWalk)
        jumpTo(position);
    while (m_end <= position)
        advance();
    return static_cast<std::int32_t>(temper(m_words[position % wordCount]));
}

void Random::advance() {
    const auto oldest = static_cast<std::uint32_t>(m_end % wordCount);
    const auto word = [&](std::uint32_t ahead) {
        return m_words[oldest + ahead < wordCount ? oldest + ahead : oldest + ahead - wordCount];
    };
    m_words[oldest] = twist(word(0), word(1), word(middleWord));
    ++m_end;
}

void Random::jumpTo(std::uint64_t position) {
    // The recurrence is linear, so each later word is the same XOR of the words that start here.
    const std::uint64_t start = m_end;
    std::array<std::uint32_t, twisterDegree + wordCount> words{};
    for (std::uint32_t& word : words) {
        advance();
        word = m_words[(m_end - 1) % wordCount];
    }

    const TwisterJump jump(position - start);
    std::array<std::uint32_t, wordCount> sums{};
    for (std::uint32_t offset = 0; offset < twisterDegree; ++offset) {
        if (!jump.uses(offset))
            continue;
        for (std::uint32_t i = 0; i < wordCount; ++i)
            sums[i] ^= words[offset + i];
    }
    for (std::uint32_t i = 0; i < wordCount; ++i)
        m_words[(position + i) % wordCount] = sums[i];
    m_end = position + wordCount;
}

Float randScale(Float size, std::int32_t draw) {
    return nearest(toDouble(size) * (draw / 0x1p31));
}

} // namespace camscope::ps2
