#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <random>

namespace camscope::test {

/// Mixes many results of the three library functions that rigs, CPUs and logs need to the last bit. No
/// reference trace happens to show MinGW's own to be wrong.
inline std::uint64_t arithmeticDigest() {
    std::seed_seq seed{19};
    std::mt19937_64 random(seed);
    const auto any = [&] { return std::ldexp(static_cast<double>(random() >> 11U), -50) - 4; };
    std::uint64_t digest = 0;
    for (int round = 0; round < 100'000; ++round) {
        const double a = any();
        const double b = any();
        const double c = any();
        const float single = std::fma(static_cast<float>(a), static_cast<float>(b), static_cast<float>(c));
        for (const double result : {std::fma(a, b, c), double{single}, std::pow(10.0, std::floor(c * 5))})
            digest = digest * 1'000'003 + std::bit_cast<std::uint64_t>(result);
    }
    return digest;
}

} // namespace camscope::test
