#include "core/formats/session/entries.h"

#include "core/base/size_limits.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace camscope::session {
namespace {

constexpr double farthest = 4e9;

/// A bad entry is far slower to read than a good one, so reading stops after this many.
constexpr std::size_t maxFaults = 10'000;

} // namespace

Json parseObject(std::string_view text) {
    requireShallow(text);
    Json object = Json::parse(text, nullptr, false);
    if (!object.is_object())
        throw Error("it is not a JSON object");
    return object;
}

const Json& memberOf(const Json& object, std::string_view key) {
    static const Json null;
    const auto found = object.find(key);
    return found == object.end() ? null : *found;
}

const std::string& textIn(const Json& json) {
    if (!json.is_string())
        throw Error("expected text");
    return json.get_ref<const std::string&>();
}

bool flagIn(const Json& json) {
    if (!json.is_boolean())
        throw Error("expected true or false");
    return json.get<bool>();
}

std::int64_t integerIn(const Json& json, std::int64_t low, std::int64_t high) {
    const bool fits = json.is_number_unsigned() ? std::in_range<std::int64_t>(json.get<std::uint64_t>())
                                                : json.is_number_integer();
    if (!fits || json.get<std::int64_t>() < low || json.get<std::int64_t>() > high)
        throw Error(fmt::format("expected a whole number within the limits of {} and {}", low, high));
    return json.get<std::int64_t>();
}

std::int32_t wordIn(const Json& json) {
    return static_cast<std::int32_t>(integerIn(json, INT32_MIN, INT32_MAX));
}

double numberIn(const Json& json, double low, double high) {
    if (!json.is_number() || json.get<double>() < low || json.get<double>() > high)
        throw Error(fmt::format("expected a number from {} to {}", low, high));
    return json.get<double>();
}

double coordinateIn(const Json& json) {
    return numberIn(json, -farthest, farthest);
}

const Json::array_t& listIn(const Json& json, std::optional<std::size_t> size) {
    if (!json.is_array() || json.size() != size.value_or(json.size()))
        throw Error(size ? fmt::format("expected a list of {}", *size) : "expected a list");
    return json.get_ref<const Json::array_t&>();
}

Point pointIn(const Json& json) {
    const Json::array_t& lanes = listIn(json, 3);
    return {coordinateIn(lanes[0]), coordinateIn(lanes[1]), coordinateIn(lanes[2])};
}

FrameRange framesIn(const Json& json) {
    const Json::array_t& ends = listIn(json, 2);
    const std::int64_t first = integerIn(ends[0], 0, FrameRange::open);
    return {static_cast<FrameIndex>(first),
            static_cast<FrameIndex>(integerIn(ends[1], first, FrameRange::open))};
}

std::optional<FrameRange> framesWithin(const Json& json, FrameIndex frameCount) {
    const FrameRange frames = framesIn(json);
    if (frames.first >= frameCount)
        return std::nullopt;
    return FrameRange{frames.first, std::min(frames.last, frameCount - 1)};
}

std::size_t choiceIn(const Json& json, std::span<const std::string_view> names) {
    const auto found = std::ranges::find(names, textIn(json));
    if (found == names.end())
        throw Error(inQuotes(textIn(json)) + " is not known");
    return static_cast<std::size_t>(found - names.begin());
}

const Field& fieldIn(const Json& json, const Schema& schema) {
    const Field* field = schema.find(textIn(json));
    if (field == nullptr)
        throw Error("the rig has no field " + inQuotes(textIn(json)));
    return *field;
}

std::optional<GroupId> groupIn(const Json& json, const Schema& schema) {
    if (json.is_null())
        return std::nullopt;
    const Group* group = schema.findGroup(textIn(json));
    if (group == nullptr)
        throw Error("the rig has no group " + inQuotes(textIn(json)));
    return group->id;
}

Setting settingIn(const Json& json, const Schema& schema) {
    const Field& field = schema.requireToEdit(fieldIn(memberOf(json, "field"), schema).name);
    if (!field.editable())
        throw Error(inQuotes(field.name) + " cannot be set");
    return {field.id, field.parse(textIn(memberOf(json, "value")))};
}

Edit editIn(const Json& json, const Schema& schema) {
    const Setting setting = settingIn(json, schema);
    return {setting.field, setting.value, framesIn(memberOf(json, "frames"))};
}

void Entries::read(const std::string& key, const std::function<void(const Json&)>& use) const {
    if (const Json& member = memberOf(m_object, key); !member.is_null())
        attempt(inQuotes(key), member, use);
}

void Entries::readEach(const std::string& key, const std::function<void(const Json&)>& use) const {
    read(key, [&](const Json& list) {
        const std::string what = "an entry of " + inQuotes(key);
        for (const Json& item : listIn(list))
            attempt(what, item, use);
    });
}

void Entries::attempt(const std::string& what, const Json& json,
                      const std::function<void(const Json&)>& use) const {
    try {
        use(json);
    } catch (const Error& error) {
        if (m_damage.count() >= maxFaults)
            throw Error(fmt::format("it is past the limit of {} faults", maxFaults));
        m_damage.note(fmt::format("{}: {} is left out: {}", m_place, what, error.what()));
    }
}

} // namespace camscope::session
