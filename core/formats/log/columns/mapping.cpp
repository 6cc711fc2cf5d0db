#include "camscope/formats/mapping.h"

#include "camscope/base/error.h"
#include "core/base/input_file.h"
#include "core/base/output_file.h"
#include "core/base/size_limits.h"
#include "core/base/text.h"
#include "core/model/camera/camera_parts.h"
#include "core/model/camera/layout_settings.h"
#include "core/rigs/registry.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace camscope {
namespace {

using Json = nlohmann::json;

constexpr double minScale = 1e-6;
constexpr double maxScale = 1e12;
constexpr std::size_t maxLabels = 4096;
constexpr std::array<std::string_view, 3> columnTypeNames{"integer", "float", "float_bits"};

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

/// Nothing for empty names, which leave the part to the usual ones.
std::vector<std::string> columnsIn(const Json& value, const PartInfo& part) {
    std::vector<std::string> names;
    const bool isMatrix = part.id == CameraPart::Matrix || part.id == CameraPart::ViewMatrix;
    if (part.width == 1)
        names.push_back(textIn(value));
    else if (value.is_array() &&
             (value.size() == part.width || (isMatrix && (value.size() == 12 || value.size() == 16))))
        std::ranges::transform(value.get_ref<const Json::array_t&>(), std::back_inserter(names), textIn);
    else
        throw Error(isMatrix          ? "must be 9, 12 or 16 columns"
                    : part.width == 4 ? R"(must be four columns, such as ["qx", "qy", "qz", "qw"])"
                                      : R"(must be three columns, such as ["cx", "cy", "cz"])");
    return std::ranges::count(names, "") == std::ssize(names) ? std::vector<std::string>() : names;
}

/// Reads each member of an object with `read`.
template <class Read>
auto membersIn(const Json& value, const char* expectation, Read read) {
    if (!value.is_object())
        throw Error(expectation);
    std::map<std::string, decltype(read(value))> members;
    for (const auto& item : value.items())
        members[item.key()] = within(inQuotes(item.key()), [&] { return read(item.value()); });
    return members;
}

ColumnType typeIn(const Json& value) {
    const auto* const found = std::ranges::find(columnTypeNames, textIn(value));
    if (found == columnTypeNames.end())
        throw Error("must be integer, float or float_bits");
    return static_cast<ColumnType>(found - columnTypeNames.begin());
}

std::map<std::int32_t, std::string> labelsIn(const Json& value) {
    if (!value.is_structured() || value.size() > maxLabels)
        throw Error(
            R"(must be up to 4,096 labels, such as {"0": "Follow", "4": "Lock"} or ["Follow", "Lock"])");
    std::map<std::int32_t, std::string> labels;
    for (const auto& item : value.items()) {
        const auto code = parseNumber<std::int32_t>(item.key());
        if (!code)
            throw Error(inQuotes(item.key()) + " is not a whole number");
        labels[*code] = textIn(item.value());
    }
    return labels;
}

[[noreturn]] void failOnKey(const std::string& key) {
    std::vector<std::string_view> keys = layoutSettingKeys();
    keys.insert(keys.end(), {"frame", "scale", "camera", "types", "labels", "rig", "rename"});
    std::ranges::transform(allParts(), std::back_inserter(keys), &PartInfo::key);
    throw Error("unknown key; did you mean " + inQuotes(nearestName(key, keys)) + '?');
}

void readLayoutKey(const std::string& key, const Json& value, CameraLayout& layout) {
    const auto part = std::ranges::find(allParts(), key, &PartInfo::key);
    const std::string text = value.is_string() ? textIn(value) : value.dump();
    // These three take a number in place of a column.
    const bool isAmount = (key == "fov" || key == "aspect" || key == "near") && !text.empty() &&
                          text.find_first_not_of("0123456789.:/e-") == std::string::npos && text != "e";
    if (part != allParts().end() && !isAmount) {
        if (std::vector<std::string> names = columnsIn(value, *part); !names.empty())
            layout.columns[part->id] = std::move(names);
    } else if (key == "labels") {
        layout.labels =
            membersIn(value, R"(must give columns labels, such as {"mode": ["Follow", "Lock"]})", labelsIn);
    } else if (!readLayoutSetting(key, text, layout)) {
        failOnKey(key);
    }
}

void readKey(const std::string& key, const Json& value, Mapping& mapping) {
    if (key == "frame") {
        mapping.frame = textIn(value);
    } else if (key == "camera") {
        mapping.camera = textIn(value);
    } else if (key == "rig") {
        mapping.rig = requireRig(textIn(value)).info().name;
    } else if (key == "rename") {
        mapping.newNames =
            membersIn(value, R"(must give columns new names, such as {"boss_x": "in.boss.x"})", textIn);
    } else if (key == "types") {
        mapping.types = membersIn(
            value, R"(must give columns a type, such as {"flags": "integer", "distance": "float"})", typeIn);
    } else if (key == "scale") {
        mapping.scale = value.is_number() ? value.get<double>() : 0;
        if (mapping.scale < minScale || mapping.scale > maxScale)
            throw Error("must be a number from 1e-6 to 1e12");
    } else {
        readLayoutKey(key, value, mapping.layout);
    }
}

Json objectOf(const Mapping& mapping) {
    Json object = Json::object();
    for (const auto& [key, text] : settingsOf(mapping.layout)) {
        const auto number = parseNumber<double>(text);
        object[key] = number ? Json(*number) : Json(text);
    }
    for (const auto& [part, names] : mapping.layout.columns)
        object[std::string(infoOf(part).key)] = names.size() == 1 ? Json(names.front()) : Json(names);
    for (const auto& [key, text] :
         {std::pair("frame", mapping.frame), {"camera", mapping.camera}, {"rig", mapping.rig}}) {
        if (!text.empty())
            object[key] = text;
    }
    if (mapping.scale != 1)
        object["scale"] = mapping.scale;
    for (const auto& [name, type] : mapping.types)
        object["types"][name] = columnTypeNames.at(static_cast<std::size_t>(type));
    for (const auto& [name, labels] : mapping.layout.labels) {
        for (const auto& [code, label] : labels)
            object["labels"][name][std::to_string(code)] = label;
    }
    for (const auto& [name, newName] : mapping.newNames)
        object["rename"][name] = newName;
    return object;
}

std::string jsonOf(const Json& value) {
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

} // namespace

std::string toText(const Mapping& mapping) {
    const Json object = objectOf(mapping);
    std::string text = "{";
    for (const auto& item : object.items())
        text += (text.size() == 1 ? "\n  " : ",\n  ") + jsonOf(item.key()) + ": " + jsonOf(item.value());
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
