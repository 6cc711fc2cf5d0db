#include "core/model/schema/schema_builder.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <stdexcept>

namespace camscope {

template <class T>
Declared& Declared::assign(T Field::*member, const T& value) {
    for (Field& field : m_fields)
        field.*member = value;
    return *this;
}

Declared& Declared::unit(std::string_view unit) {
    return assign(&Field::unit, unit);
}

Declared& Declared::step(double step) {
    return assign(&Field::step, step);
}

Declared& Declared::range(double low, double high) {
    return assign(&Field::domain, Domain{.low = low, .high = high});
}

Declared& Declared::above(double low) {
    Domain domain = m_fields.front().domain;
    domain.low = low;
    domain.includesLow = false;
    return assign(&Field::domain, domain);
}

Declared& Declared::below(double high) {
    Domain domain = m_fields.front().domain;
    domain.high = high;
    domain.includesHigh = false;
    return assign(&Field::domain, domain);
}

Declared& Declared::choices(std::span<const Choice> choices) {
    return assign(&Field::choices, choices);
}

Declared& Declared::derived() {
    return assign(&Field::derived, true);
}

Declared& Declared::perFrame() {
    return assign(&Field::perFrame, true);
}

Declared& Declared::oneShot() {
    return assign(&Field::oneShot, true);
}

Declared& Declared::follows(FieldId other) {
    return assign(&Field::follows, std::optional(other));
}

Declared& Declared::implies(FieldId flag) {
    return assign(&Field::implies, std::optional(flag));
}

Declared& Declared::pinned(Domain range) {
    return assign(&Field::pinned, std::optional(range));
}

Declared& Declared::game(std::string_view name) {
    for (Field& field : m_fields) {
        field.gameName = name;
        if (m_fields.size() > 1)
            field.gameName += field.name.substr(field.name.rfind('.'));
    }
    return *this;
}

Declared& Declared::at(std::string_view block, std::uint32_t offset) {
    for (Field& field : m_fields) {
        field.location = fmt::format("{}{}0x{:02X}", block, block.empty() ? "" : "+", offset);
        offset += 4;
    }
    return *this;
}

SchemaBuilder::SchemaBuilder(FrameData defaults) {
    // Most fields are a word each. Growing the list step by step is a measurable part of starting up.
    m_schema.m_fields.reserve(defaults.size() / sizeof(std::uint32_t));
    m_schema.m_defaults = std::move(defaults);
}

void SchemaBuilder::group(std::string_view title) {
    if (const Group* known = m_schema.findGroup(title)) {
        m_group = known->id;
        return;
    }
    m_group = static_cast<GroupId>(m_schema.m_groups.size());
    Group& group = m_schema.m_groups.emplace_back();
    group.id = m_group;
    group.title = title;
}

void SchemaBuilder::slot(std::string_view noun, int index) {
    std::string title = fmt::format("{} {}", noun, index);
    title[0] = static_cast<char>(std::toupper(title[0]));
    group(title);
    if (!currentGroup().slot) {
        currentGroup().slot = index;
        m_schema.m_pool.noun = noun;
        m_schema.m_pool.slots.push_back(m_group);
    }
}

void SchemaBuilder::presence(FieldId flag) {
    currentGroup().presence = flag;
}

Declared SchemaBuilder::add(std::string name, FieldKind kind, Value defaultValue, std::string_view help) {
    FrameData& defaults = m_schema.m_defaults;
    const std::size_t word = m_wordsTaken.at(static_cast<std::size_t>(kind))++;
    const auto offset = static_cast<std::uint32_t>(defaults.startOf(kind) + 8 * word);
    const bool wide = isWide(defaultValue.type());
    defaults.store({offset, wide ? Storage::Width::DoubleWord : Storage::Width::Word},
                   defaultValue.wideBits());
    append(std::move(name), offset, defaultValue.type(), wide ? 8 : 4, help);
    return last(1);
}

std::uint32_t SchemaBuilder::offsetOf(const void* member) const {
    const auto offset = m_schema.m_defaults.offsetOf(member);
    if (!offset)
        throw std::logic_error("a field must be a member of the builder's defaults");
    return *offset;
}

void SchemaBuilder::append(std::string name, std::uint32_t offset, ValueType type, std::size_t size,
                           std::string_view help) {
    const FrameData& defaults = m_schema.m_defaults;
    Field& field = m_schema.m_fields.emplace_back();
    field.name = std::move(name);
    field.help = help;
    field.id = static_cast<FieldId>(m_schema.m_fields.size() - 1);
    field.group = m_group;
    field.kind = defaults.kindAt(offset);
    field.type = type;
    field.storage.offset = offset;
    if (size == 1) {
        field.storage.width = Storage::Width::Unsigned8;
        field.domain = {.low = 0, .high = type == ValueType::Flag ? 1.0 : UINT8_MAX};
    } else if (size == 2) {
        field.storage.width = Storage::Width::Signed16;
        field.domain = {.low = INT16_MIN, .high = INT16_MAX};
    } else if (size == 8) {
        field.storage.width = Storage::Width::DoubleWord;
    }
    field.defaultValue = defaults.get(field);
    currentGroup().fields.push_back(field.id);
}

void SchemaBuilder::pin(std::string_view name, double low, double high) {
    declared(name).pinned = Domain{.low = low, .high = high};
}

void SchemaBuilder::governs(std::string_view parameter, std::string_view state) {
    declared(state).governor = declared(parameter).id;
}

Field& SchemaBuilder::declared(std::string_view name) {
    std::vector<Field>& fields = m_schema.m_fields;
    return fields.at(std::ranges::find(fields, name, &Field::name) - fields.begin());
}

Schema SchemaBuilder::finish() && {
    for (const Field& field : m_schema.m_fields) {
        const auto [entry, isNew] = m_schema.m_byName.emplace(field.name, field.id);
        if (!isNew && field.derived && m_schema[entry->second].perFrame)
            entry->second = field.id; // The parameter is still found by its column's name.
        else if (!isNew ||
                 (field.perFrame && !m_schema.m_byName.emplace(field.columnName(), field.id).second))
            throw std::logic_error(field.name + " is declared twice");
    }
    return std::move(m_schema);
}

} // namespace camscope
