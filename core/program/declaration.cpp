#include "core/program/declaration.h"

#include "camscope/base/error.h"
#include "core/base/size_limits.h"
#include "core/base/text.h"
#include "core/formats/json_value.h"
#include "core/model/camera/layout_settings.h"
#include "core/model/camera/tunables.h"
#include "core/rigs/registry.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace camscope::program {
namespace {

constexpr std::size_t maxPinned = 6;

/// As a parameter holds it, so that a default of 0.1 is within a limit of 0.1.
double limitIn(const Json& object, const char* key, double otherwise) {
    if (!object.is_object() || !object.contains(key) || object[key].is_null())
        return otherwise;
    if (!object[key].is_number())
        throw Error(inQuotes(key) + " must be a number");
    return Value::nearest(ValueType::Float, object[key].get<double>()).number();
}

std::string textIn(const Json& object, const char* key) {
    if (!object.is_object() || !object.contains(key) || object[key].is_null())
        return {};
    if (!object[key].is_string())
        throw Error(inQuotes(key) + " must be a text");
    return printable(object[key].get_ref<const std::string&>());
}

/// Where a limit is not given, the slider ends at 0 or at four times the default. Typing goes further.
Domain sliderRangeOf(const Tunable& parameter) {
    const double usual = parameter.defaultValue.number();
    Domain range = parameter.domain;
    if (std::isinf(range.low))
        range.low = usual == 0 ? -1 : std::min(0.0, 4 * usual);
    if (std::isinf(range.high))
        range.high = usual == 0 ? 1 : std::max(0.0, 4 * usual);
    return range;
}

Tunable parameterIn(const std::string& name, const Json& json) {
    const Json value = json.is_object() ? json.value("default", Json()) : json;
    if (!value.is_number() && !value.is_boolean())
        throw Error(R"(must be a number, true or false, or such as {"default": 1, "min": 0, "max": 2})");
    Tunable parameter{name, FieldKind::Parameter,
                      value.is_boolean() ? Value::ofFlag(value.get<bool>())
                                         : Value::nearest(ValueType::Float, value.get<double>())};
    parameter.domain.low = limitIn(json, "min", parameter.domain.low);
    parameter.domain.high = limitIn(json, "max", parameter.domain.high);
    parameter.help = textIn(json, "help");
    return parameter;
}

} // namespace

Declaration parseDeclaration(std::string_view line) {
    requireShallow(line);
    const Json json = Json::parse(line, nullptr, false);
    if (!json.is_object() || !json.contains("parameters") || !json["parameters"].is_object())
        throw Error(R"(expected JSON such as {"parameters": {"distance": 5}}, but it is )" + inQuotes(line));

    Declaration declaration{.name = textIn(json, "name")};
    for (const auto& item : json["parameters"].items()) {
        Tunable& parameter = declaration.parameters.emplace_back(within(
            "the parameter " + inQuotes(item.key()), [&] { return parameterIn(item.key(), item.value()); }));
        if (declaration.parameters.size() <= maxPinned && isReal(parameter.defaultValue.type()))
            parameter.pinned = sliderRangeOf(parameter);
    }
    requireSound(declaration.parameters);

    if (const std::string rig = textIn(json, "rig"); !rig.empty())
        declaration.rig = &requireRig(rig);
    for (const auto& item : json.items()) {
        const Json& value = item.value();
        if (value.is_string() || value.is_number())
            within(inQuotes(item.key()), [&] {
                readLayoutSetting(item.key(), value.is_string() ? value.get<std::string>() : value.dump(),
                                  declaration.layout);
            });
    }
    return declaration;
}

} // namespace camscope::program
