#pragma once

#include "camscope/model/value.h"

#include <cmath>
#include <compare>

namespace camscope {

/// A double, with what it lacks of a 64-bit integer, so that hashes and nanoseconds compare exactly.
struct SearchNumber {
    using Integer = __int128_t;

    double value = 0;
    double rest = 0;

    static SearchNumber of(Integer integer) {
        const auto nearest = static_cast<double>(integer);
        return {nearest, static_cast<double>(integer - static_cast<Integer>(nearest))};
    }

    static SearchNumber of(Value cell) {
        if (cell.type() == ValueType::Int64)
            return of(Integer{static_cast<std::int64_t>(cell.wideBits())});
        return cell.type() == ValueType::UInt64 ? of(Integer{cell.wideBits()}) : SearchNumber{cell.number()};
    }

    bool isInteger() const { return std::abs(value) <= 0x1p64 && value == std::trunc(value); }

    /// The whole part, or 0 beyond 64 bits.
    Integer whole() const {
        return std::abs(value) <= 0x1p64 ? static_cast<Integer>(value) + static_cast<Integer>(rest) : 0;
    }

    SearchNumber operator-() const { return {-value, -rest}; }
    friend std::partial_ordering operator<=>(SearchNumber, SearchNumber) = default;
};

} // namespace camscope
