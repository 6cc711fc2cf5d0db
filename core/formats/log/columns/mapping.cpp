#include "camscope/formats/mapping.h"

#include "camscope/base/error.h"
#include "core/base/input_file.h"
#include "core/base/output_file.h"
#include "core/base/size_limits.h"
#include "core/base/text.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace camscope {
namespace {

using Json = nlohmann::json;

constexpr double minScale = 1e-6;
constexpr double maxScale = 1e12;
constexpr std::array<std::string_view, 9> keys{"eye",        "look_at", "fov",    "frame", "up",
                                               "handedness", "scale",   "camera", "types"};

Json parseObject(std::string_view text) {
    requireShallow(text);
    try {
        Json object = Json::parse(text, nullptr, true, true);
        if (!object.is_object())
            throw Error("a map file must be a JSON object");
        return object;
    } catch (const Json::exception& error) {
        const std::string_view message = error.what();
        throw Error("not a map file: " + printable(message.substr(message.find(' ') + 1, 200)));
    }
}

std::string textIn(const Json& value) {
    if (!value.is_string())
        throw Error("must be text in quotes");
    return value.get<std::string>();
}

Mapping::Triple tripleIn(const Json& value) {
    if (!value.is_array() || value.size() != 3)
        throw Error(R"(must be three columns, such as ["cx", "cy", "cz"])");
    return {textIn(value[0]), textIn(value[1]), textIn(value[2])};
}

template <class T>
T required(std::optional<T> value, const char* expectation) {
    if (!value)
        throw Error(expectation);
    return *value;
}

std::map<std::string, bool> typesIn(const Json& value) {
    const auto isType = [](const Json& type) { return type == "integer" || type == "float"; };
    if (!value.is_object() || !std::all_of(value.begin(), value.end(), isType))
        throw Error(R"(must give columns a type, such as {"flags": "integer", "distance": "float"})");
    std::map<std::string, bool> isInteger;
    for (const auto& item : value.items())
        isInteger[item.key()] = item.value() == "integer";
    return isInteger;
}

void readKey(const std::string& key, const Json& value, Mapping& mapping) {
    if (key == "eye") {
        mapping.eye = tripleIn(value);
    } else if (key == "look_at") {
        mapping.lookAt = tripleIn(value);
    } else if (key == "fov") {
        mapping.fov = textIn(value);
    } else if (key == "frame") {
        mapping.frame = textIn(value);
    } else if (key == "camera") {
        mapping.camera = textIn(value);
    } else if (key == "types") {
        mapping.isInteger = typesIn(value);
    } else if (key == "up") {
        mapping.orientation.up = required(parseUpAxis(textIn(value)), "must be x, y, z, -x, -y or -z");
    } else if (key == "handedness") {
        mapping.orientation.handedness = required(parseHandedness(textIn(value)), "must be right or left");
    } else if (key == "scale") {
        mapping.scale = value.is_number() ? value.get<double>() : 0;
        if (mapping.scale < minScale || mapping.scale > maxScale)
            throw Error("must be a number from 1e-6 to 1e12");
    } else {
        throw Error("unknown key; did you mean " + inQuotes(nearestName(key, keys)) + '?');
    }
}

std::string jsonOf(const Json& value) {
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

} // namespace

std::string toText(const Mapping& mapping) {
    Json types = Json::object();
    for (const auto& [name, isInteger] : mapping.isInteger)
        types[name] = isInteger ? "integer" : "float";
    const std::array<Json, keys.size()> values{mapping.eye,
                                               mapping.lookAt,
                                               mapping.fov,
                                               mapping.frame,
                                               nameOf(mapping.orientation.up),
                                               nameOf(mapping.orientation.handedness),
                                               mapping.scale,
                                               mapping.camera,
                                               types};
    std::string text;
    for (std::size_t i = 0; i < keys.size(); ++i)
        text += (i == 0 ? "{\n  " : ",\n  ") + jsonOf(keys.at(i)) + ": " + jsonOf(values.at(i));
    return text + "\n}\n";
}

Mapping parseMapping(std::string_view text) {
    const Json object = parseObject(text);
    Mapping mapping;
    for (const auto& item : object.items())
        within(inQuotes(item.key()), [&] { readKey(item.key(), item.value(), mapping); });
    return mapping;
}

Mapping loadMapping(const std::filesystem::path& path) {
    return within(printable(path.string()), [&] {
        InputFile file(path);
        const std::string_view text = file.peek(InputFile::maxLineBytes + 1);
        if (text.size() > InputFile::maxLineBytes)
            throw Error("larger than the limit of 1 MiB a map file");
        return parseMapping(text);
    });
}

void saveMapping(const Mapping& mapping, const std::filesystem::path& path) {
    within(printable(path.string()), [&] {
        OutputFile file(path);
        file.write(toText(mapping));
        file.commit();
    });
}

} // namespace camscope
