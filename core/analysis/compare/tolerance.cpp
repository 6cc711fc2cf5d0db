#include "camscope/analysis/tolerance.h"

#include "camscope/base/error.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace camscope {
namespace {

bool isFloat(Value value) {
    return value.type() == ValueType::Float;
}

/// A float's place among all floats, with both zeros at 0.
std::int64_t rankOf(Value value) {
    const std::int64_t magnitude = value.bits() & 0x7FFFFFFFU;
    return std::signbit(value.asFloat()) ? -magnitude : magnitude;
}

} // namespace

const ToleranceRule* findRule(std::span<const ToleranceRule> rules, std::string_view name) {
    const auto found = std::ranges::find_if(rules.rbegin(), rules.rend(), [&](const ToleranceRule& rule) {
        return matchesGlob(rule.glob, name);
    });
    return found == rules.rend() ? nullptr : &*found;
}

ToleranceRule parseToleranceRule(std::string_view text) {
    const std::size_t equals = text.rfind('=');
    const bool hasGlob = equals != std::string_view::npos;
    const std::string_view glob = hasGlob ? trimmed(text.substr(0, equals)) : "*";
    const double tolerance =
        parseNumber<double>(trimmed(hasGlob ? text.substr(equals + 1) : text)).value_or(-1);
    if (glob.empty() || !std::isfinite(tolerance) || tolerance < 0)
        throw Error("expected X or GLOB=X, where X is a number that is 0 or more");
    return {std::string(glob), {.limit = tolerance}};
}

std::string describeTolerance(std::optional<double> limit) {
    return limit ? fmt::format("within {}", *limit) : "bit for bit";
}

double errorBetween(Value a, Value b) {
    // Doubles cannot tell neighbouring 64-bit integers apart.
    if (!isReal(a.type()) && !isReal(b.type()) && (a.number() < 0) == (b.number() < 0))
        return static_cast<double>(std::max(a.integerBits(), b.integerBits()) -
                                   std::min(a.integerBits(), b.integerBits()));
    const double error = std::abs(a.number() - b.number());
    return std::isnan(error) ? std::numeric_limits<double>::infinity() : error;
}

std::optional<std::int64_t> ulpsBetween(Value a, Value b) {
    if (!isFloat(a) || !isFloat(b) || std::isnan(a.asFloat()) || std::isnan(b.asFloat()))
        return std::nullopt;
    return std::abs(rankOf(a) - rankOf(b));
}

std::string toHex(Value value) {
    const bool fitsWord = !isWide(value.type()) || (!isReal(value.type()) && value.number() >= INT32_MIN &&
                                                    value.number() <= UINT32_MAX);
    return fitsWord ? fmt::format("0x{:08X}", value.bits()) : fmt::format("0x{:016X}", value.wideBits());
}

} // namespace camscope
