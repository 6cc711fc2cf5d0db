#include "camscope/model/value.h"

#include "core/base/text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>

namespace camscope {
namespace {

std::optional<float> parseFloat(std::string_view text) {
    if (const auto number = parseNumber<float>(text))
        return number;
    // from_chars refuses a number too small for a float, which should round to zero.
    if (const auto wide = parseNumber<double>(text); wide && std::abs(*wide) < 1)
        return static_cast<float>(*wide);
    return std::nullopt;
}

std::optional<std::int32_t> parseInteger(std::string_view text) {
    if (const auto number = parseNumber<std::int32_t>(text))
        return number;
    const auto real = parseNumber<double>(text);
    if (real && *real == std::trunc(*real) && std::abs(*real) <= std::numeric_limits<std::int32_t>::max())
        return static_cast<std::int32_t>(*real);
    return std::nullopt;
}

template <class Number>
Number saturated(double number) {
    using Limits = std::numeric_limits<Number>;
    return static_cast<Number>(std::clamp<double>(number, Limits::lowest(), Limits::max()));
}

} // namespace

Value Value::nearest(ValueType type, double number) {
    if (type == ValueType::Float)
        return ofFloat(saturated<float>(number));
    return type == ValueType::Flag ? ofFlag(number >= 0.5)
                                   : ofInteger(saturated<std::int32_t>(std::round(number)));
}

void appendText(std::string& text, Value value) {
    std::array<char, 32> buffer{};
    const auto append = [&](auto number) {
        text.append(buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), number).ptr);
    };
    if (value.type() == ValueType::Float)
        append(value.asFloat());
    else if (value.type() == ValueType::Double)
        append(value.number());
    else if (value.type() == ValueType::UInt64)
        append(value.wideBits());
    else
        append(static_cast<std::int64_t>(value.integerBits()));
}

std::string toText(Value value) {
    std::string text;
    appendText(text, value);
    return text;
}

std::optional<Value> parseValue(std::string_view text, ValueType type) {
    if (text.starts_with('+') && !text.starts_with("+-"))
        text.remove_prefix(1);
    if (type == ValueType::Float) {
        const auto number = parseFloat(text);
        return number ? std::optional(Value::ofFloat(*number)) : std::nullopt;
    }
    const auto number = parseInteger(text);
    if (!number || (type == ValueType::Flag && *number != 0 && *number != 1))
        return std::nullopt;
    return Value(type, std::bit_cast<std::uint32_t>(*number));
}

std::string_view nameOf(ValueType type) {
    constexpr std::array<std::string_view, 7> names{"float", "int",    "flag", "double",
                                                    "int64", "uint64", "text"};
    return names.at(static_cast<std::size_t>(type));
}

} // namespace camscope
