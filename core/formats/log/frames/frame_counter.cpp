#include "core/formats/log/frames/frame_counter.h"

#include <algorithm>
#include <numeric>

namespace camscope {
namespace {

/// A frame or two may be lost just at the wrap. Any further, and a restart is likelier.
constexpr std::int64_t maxStepsAcrossWrap = 3;

std::int64_t smallestRise(std::span<const std::int64_t> numbers) {
    std::int64_t smallest = 0;
    for (std::size_t i = 1; i < numbers.size(); ++i) {
        if (const std::int64_t rise = numbers[i] - numbers[i - 1];
            rise > 0 && (smallest == 0 || rise < smallest))
            smallest = rise;
    }
    return smallest;
}

} // namespace

int unwrapCounter(std::span<std::int64_t> numbers) {
    const auto [low, high] = std::ranges::minmax(numbers);
    for (const int bits : {8, 16, 32}) {
        const std::int64_t period = std::int64_t{1} << bits;
        const bool fitsUnsigned = low >= 0 && high < period;
        if (!fitsUnsigned && (low < -period / 2 || high >= period / 2))
            continue;
        const std::int64_t reach = std::min(smallestRise(numbers) * maxStepsAcrossWrap, period / 4);
        std::int64_t turns = 0;
        std::int64_t previous = numbers.front();
        for (std::int64_t& number : numbers) {
            turns += number + period - previous <= reach ? 1 : 0;
            previous = number;
            number += turns * period;
        }
        return turns > 0 ? bits : 0;
    }
    return 0;
}

void StepFinder::add(std::span<const std::int64_t> numbers) {
    for (std::size_t i = 1; i < numbers.size(); ++i) {
        const std::int64_t rise = numbers[i] - numbers[i - 1];
        if (rise <= 0)
            continue;
        if (const std::int64_t divisor = std::gcd(m_divisor, rise); divisor != m_divisor) {
            m_divisor = divisor;
            m_risesByDivisor = 0;
        }
        ++m_rises;
        m_risesByDivisor += rise == m_divisor ? 1 : 0;
    }
}

std::int64_t StepFinder::step() const {
    const bool isSteady = m_risesByDivisor >= 2 && 2 * m_risesByDivisor > m_rises;
    return isSteady && m_divisor <= INT32_MAX ? m_divisor : 1;
}

} // namespace camscope
