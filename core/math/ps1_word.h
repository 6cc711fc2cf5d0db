#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>

namespace camscope::ps1 {

/// A signed 32-bit register. It wraps as the console's do, so no value makes an operator undefined.
class Word {
public:
    constexpr Word() = default;
    constexpr Word(std::int32_t value) : m_value(value) {}

    static constexpr Word wrapped(std::int64_t wide) { return static_cast<std::int32_t>(wide); }

    constexpr std::int32_t value() const { return m_value; }
    constexpr std::int64_t wide() const { return m_value; }

    friend constexpr auto operator<=>(Word, Word) = default;
    friend constexpr Word operator-(Word a) { return wrapped(-a.wide()); }
    friend constexpr Word operator+(Word a, Word b) { return wrapped(a.wide() + b.wide()); }
    friend constexpr Word operator-(Word a, Word b) { return wrapped(a.wide() - b.wide()); }
    friend constexpr Word operator*(Word a, Word b) { return wrapped(a.wide() * b.wide()); }

    /// Rounds toward zero. `b` must not be 0.
    friend constexpr Word operator/(Word a, Word b) { return wrapped(a.wide() / b.wide()); }

    /// Rounds down, so it is not a division when `a` is negative.
    friend constexpr Word operator>>(Word a, int bits) { return a.m_value >> bits; }

    constexpr Word& operator+=(Word other) { return *this = *this + other; }
    constexpr Word& operator-=(Word other) { return *this = *this - other; }

private:
    std::int32_t m_value = 0;
};

/// a · numerator / denominator, toward zero, with the product kept in 64 bits.
constexpr Word scaled(Word a, Word numerator, Word denominator) {
    return Word::wrapped(a.wide() * numerator.wide() / denominator.wide());
}

/// The nearest value from `low` to `high`. If they are the wrong way round, `low` wins.
constexpr Word limited(Word a, Word low, Word high) {
    return std::max(std::min(a, high), low);
}

} // namespace camscope::ps1
