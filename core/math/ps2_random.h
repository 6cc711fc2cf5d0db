#pragma once

#include "core/math/ps2_float.h"

#include <array>

namespace camscope::ps2 {

/// ccRand of .hack//Infection: MT19937 from a fixed seed, so that a draw depends on its number alone.
/// The object only remembers the last stretch of the sequence, to make the draws near it cheap.
class Random {
public:
    static constexpr std::uint32_t wordCount = 624;

    Random();

    /// Draw `number`, counting from 0. Any order will do: a far one takes time in log(number).
    std::int32_t draw(std::uint32_t number);

private:
    void advance();
    void jumpTo(std::uint64_t position);

    std::array<std::uint32_t, wordCount> m_words{}; ///< Word k of the sequence is at k % wordCount.
    std::uint64_t m_end = wordCount;                ///< The first word that is not made yet.
};

/// ccRandF, given its draw: a value between -size and size.
Float randScale(Float size, std::int32_t draw);

} // namespace camscope::ps2
