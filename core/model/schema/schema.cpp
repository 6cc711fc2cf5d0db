#include "camscope/model/schema.h"

#include "camscope/base/error.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace camscope {
namespace {

/// `name` with `replacement` for the number that follows `noun`. Empty if it has no such number.
std::string withSlot(std::string_view name, std::string_view noun, std::string_view replacement) {
    const std::size_t start = name.find(std::string(noun) + '.');
    if (noun.empty() || start == std::string_view::npos)
        return {};
    const std::size_t digits = start + noun.size() + 1;
    const std::size_t end = name.find_first_not_of("0123456789", digits);
    if (end == digits || end == std::string_view::npos || (name[digits] == '0' && end > digits + 1))
        return {};
    return fmt::format("{}{}{}", name.substr(0, digits), replacement, name.substr(end));
}

} // namespace

const Field* Schema::find(std::string_view name) const {
    const auto found = m_byName.find(name);
    return found == m_byName.end() ? nullptr : &(*this)[found->second];
}

const Field& Schema::require(std::string_view name) const {
    if (const Field* field = find(name))
        return *field;
    if (isBeyondPool(name)) {
        throw Error(fmt::format("{} is beyond the limit of {} {}s, which are numbered 0 to {}",
                                inQuotes(name), m_pool.slots.size(), m_pool.noun, m_pool.slots.size() - 1));
    }
    std::vector<std::string_view> names;
    names.reserve(m_fields.size());
    for (const Field& field : m_fields)
        names.emplace_back(field.name);
    throw Error(
        fmt::format("unknown field {}; did you mean '{}'?", inQuotes(name), nearestName(name, names)));
}

const Field& Schema::requireToEdit(std::string_view name) const {
    const Field& field = require(name);
    const Field* parameter = field.derived ? find("in." + field.name) : nullptr;
    return parameter != nullptr && parameter->name == field.name ? *parameter : field;
}

bool Schema::isBeyondPool(std::string_view name) const {
    return find(name) == nullptr && find(withSlot(name, m_pool.noun, "0")) != nullptr;
}

const Field* Schema::fieldAt(const FrameData& frame, const void* member) const {
    const auto offset = frame.offsetOf(member);
    const auto found =
        std::ranges::find_if(m_fields, [&](const Field& field) { return field.storage.offset == offset; });
    return found == m_fields.end() ? nullptr : &*found;
}

std::vector<GroupId> Schema::presentSlots(const FrameData& frame) const {
    std::vector<GroupId> present;
    std::ranges::copy_if(m_pool.slots, std::back_inserter(present), [&](GroupId slot) {
        const std::optional<FieldId> flag = (*this)[slot].presence;
        return flag && frame.get((*this)[*flag]).bits() != 0;
    });
    if (present.empty() && m_pool.neverEmpty)
        present.push_back(m_pool.slots.front());
    return present;
}

const Group* Schema::findGroup(std::string_view title) const {
    const auto found = std::ranges::find(m_groups, title, &Group::title);
    return found == m_groups.end() ? nullptr : &*found;
}

std::string Schema::patternOf(const Field& field) const {
    return (*this)[field.group].slot ? withSlot(field.name, m_pool.noun, "N") : field.name;
}

} // namespace camscope
