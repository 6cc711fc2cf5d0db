#pragma once

#include "camscope/model/value.h"

#include <span>

namespace camscope {

/// How closely a column must agree. As it stands, bit for bit.
struct Tolerance {
    std::optional<double> limit{}; ///< How far a float may be from the other side's value.
    bool ignored = false;

    friend bool operator==(const Tolerance&, const Tolerance&) = default;
};

struct ToleranceRule {
    std::string glob;
    Tolerance tolerance;
};

/// That of the last rule that matches `name`.
Tolerance toleranceOf(std::span<const ToleranceRule> rules, std::string_view name);

/// Reads "X" or "GLOB=X". Throws Error.
ToleranceRule parseToleranceRule(std::string_view text);

/// "bit for bit" or "within 0.01".
std::string describeTolerance(std::optional<double> tolerance);

/// Two floats match by their bits, and any other pair by value. `tolerance` counts if either is a float.
bool matches(Value a, Value b, std::optional<double> tolerance);

/// The absolute difference of two unequal values; infinite if either is not finite.
double errorBetween(Value a, Value b);

/// How many floats apart they are. Nothing for a NaN, or unless both are floats.
std::optional<std::int64_t> ulpsBetween(Value a, Value b);

/// The value's bits, as "0x41F00000".
std::string toHex(Value value);

} // namespace camscope
