#pragma once

#include <cstdint>
#include <span>

/// Games count frames in narrow integers, and some count by more than one.
namespace camscope {

/// Makes a counter that wraps go on counting. Gives its width in bits, or 0 if it never wraps.
int unwrapCounter(std::span<std::int64_t> numbers);

/// Finds how much a counter grows in a frame.
class StepFinder {
public:
    /// Takes one camera's frame numbers, in the order of its rows.
    void add(std::span<const std::int64_t> numbers);

    /// 1, unless most rises are one larger amount and the others are multiples of it.
    std::int64_t step() const;

private:
    std::int64_t m_divisor = 0;
    std::size_t m_rises = 0;
    std::size_t m_risesByDivisor = 0;
};

} // namespace camscope
