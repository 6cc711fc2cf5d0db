#pragma once

#include "camscope/base/error.h"
#include "camscope/model/rig.h"
#include "core/base/text.h"
#include "core/formats/session/chunks.h"

#include <nlohmann/json.hpp>

#include <functional>

/// Reading values that cannot be trusted from a session file's JSON. Each function throws an Error for one
/// that is not what it should be. Only for the files that restore a session.
namespace camscope::session {

using Json = nlohmann::json;

/// Throws an Error unless `text` is a JSON object that nests no deeper than the limit.
Json parseObject(std::string_view text);

/// Null if `object` has no such key or is no object.
const Json& memberOf(const Json& object, std::string_view key);

const std::string& textIn(const Json& json);
bool flagIn(const Json& json);
std::int64_t integerIn(const Json& json, std::int64_t low, std::int64_t high);
std::int32_t wordIn(const Json& json);
double numberIn(const Json& json, double low, double high);
double coordinateIn(const Json& json);
const Json::array_t& listIn(const Json& json, std::optional<std::size_t> size = std::nullopt);
Point pointIn(const Json& json);
FrameRange framesIn(const Json& json);

/// As framesIn(), but cut to a recording of `frameCount`. Nothing if they all lie past its end.
std::optional<FrameRange> framesWithin(const Json& json, FrameIndex frameCount);

std::size_t choiceIn(const Json& json, std::span<const std::string_view> names);
const Field& fieldIn(const Json& json, const Schema& schema);
std::optional<GroupId> groupIn(const Json& json, const Schema& schema);
Setting settingIn(const Json& json, const Schema& schema);
Edit editIn(const Json& json, const Schema& schema);

/// Reads an object's members. A bad one is skipped, and noted as damage.
class Entries {
public:
    Entries(const Json& object, std::string place, Damage& damage)
        : m_object(object), m_place(std::move(place)), m_damage(damage) {}

    /// Calls `use` with the member, unless it is absent or null.
    void read(const std::string& key, const std::function<void(const Json&)>& use) const;

    /// Calls `use` with each item of the member.
    void readEach(const std::string& key, const std::function<void(const Json&)>& use) const;

private:
    void attempt(const std::string& what, const Json& json,
                 const std::function<void(const Json&)>& use) const;

    const Json& m_object;
    std::string m_place;
    Damage& m_damage;
};

} // namespace camscope::session
