#include "camscope/model/field.h"

#include "camscope/base/error.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <cmath>

namespace camscope {
namespace {

std::string expectation(const Field& field) {
    if (field.type == ValueType::Float)
        return "a number that fits a 32-bit float";
    if (field.type == ValueType::Flag)
        return "0 or 1";
    std::string text = "a whole number";
    for (const Choice& choice : field.choices)
        text += fmt::format("{}'{}'", &choice == field.choices.data() ? " or one of " : ", ", choice.label);
    return text;
}

} // namespace

bool Domain::contains(double number) const {
    return (includesLow ? number >= low : number > low) && (includesHigh ? number <= high : number < high);
}

std::string Domain::describe() const {
    if (std::isfinite(low) && std::isfinite(high) && includesLow && includesHigh)
        return fmt::format("from {} to {}", low, high);
    std::string text;
    if (std::isfinite(low))
        text = fmt::format("{} {}", includesLow ? "at least" : "above", low);
    if (std::isfinite(high))
        text += fmt::format("{}{} {}", text.empty() ? "" : " and ", includesHigh ? "at most" : "below", high);
    return text;
}

bool Field::accepts(Value value) const {
    return value.type() == type && std::isfinite(value.number()) && domain.contains(value.number());
}

void Field::require(Value value) const {
    if (accepts(value))
        return;
    const bool isNumber = value.type() == type && std::isfinite(value.number());
    throw Error(fmt::format("{} must be {}, not {}", name,
                            isNumber ? domain.describe() : fmt::format("a finite {}", nameOf(type)),
                            toText(value)));
}

Value Field::read(std::string_view text) const {
    text = trimmed(text);
    if (const auto value = parseValue(text, type))
        return *value;
    for (const Choice& choice : choices) {
        if (equalIgnoringCase(choice.label, text))
            return Value::ofInteger(choice.value);
    }
    throw Error(fmt::format("{} must be {}, not {}", name, expectation(*this),
                            text.empty() ? "empty" : inQuotes(text)));
}

Value Field::parse(std::string_view text) const {
    const Value value = read(text);
    require(value);
    return value;
}

std::string_view Field::labelOf(Value value) const {
    for (const Choice& choice : choices) {
        if (choice.value == value.asInteger())
            return choice.label;
    }
    return {};
}

std::string_view nameOf(FieldKind kind) {
    switch (kind) {
    case FieldKind::Parameter:
        return "parameter";
    case FieldKind::Input:
        return "input";
    case FieldKind::State:
        break;
    }
    return "state";
}

} // namespace camscope
