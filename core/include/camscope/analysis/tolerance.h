#pragma once

#include "camscope/model/value.h"

#include <span>

namespace camscope {

/// How closely a column must agree. By default, exactly.
struct Tolerance {
    std::optional<double> limit{}; ///< How far a number may be from the other side's.
    bool ignored = false;

    friend bool operator==(const Tolerance&, const Tolerance&) = default;
};

struct ToleranceRule {
    std::string glob;
    Tolerance tolerance;

    /// A rule for all columns is for measures only. One that names columns is for their integers too.
    bool isGeneral() const { return glob.find_first_not_of("*?") == std::string::npos; }
};

/// The last rule that matches `name`, or null.
const ToleranceRule* findRule(std::span<const ToleranceRule> rules, std::string_view name);

/// Reads "X" or "GLOB=X". Throws Error.
ToleranceRule parseToleranceRule(std::string_view text);

/// "bit for bit" or "within 0.01".
std::string describeTolerance(std::optional<double> limit);

/// The absolute difference of two numbers; infinite if either is not finite.
double errorBetween(Value a, Value b);

/// How many floats apart they are. Nothing for a NaN, or unless both are 32-bit floats.
std::optional<std::int64_t> ulpsBetween(Value a, Value b);

/// The value's bits, as "0x41F00000". An integer that 32 bits hold has only those.
std::string toHex(Value value);

} // namespace camscope
