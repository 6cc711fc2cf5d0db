#include "core/formats/log/columns/rig_columns.h"

#include "camscope/base/error.h"
#include "camscope/model/rig.h"
#include "core/base/text.h"
#include "core/formats/log/cells/float_bits.h"
#include "core/formats/log/columns/column_names.h"
#include "core/model/camera/camera_parts.h"

#include <fmt/format.h>

#include <algorithm>

namespace camscope {
namespace {

constexpr std::size_t maxNoteCount = 64;

} // namespace

RigColumns::RigColumns(const Recording& head, const Header& header, Mapping mapping)
    : m_head(&head), m_schema(&head.schema()), m_mapping(std::move(mapping)) {
    if (header.isMissing)
        failAt(header.line + 1, "a header row that names the rig's fields must come before the numbers");
    // One map serves both files of a comparison, so it may name columns that this one lacks.
    for (const CameraPart part : {CameraPart::Eye, CameraPart::LookAt, CameraPart::Fov}) {
        const std::vector<std::string>& names = m_mapping.layout.columns[part];
        for (std::size_t i = 0; i < names.size(); ++i)
            m_mapping.newNames.emplace(names[i], infoOf(part).columnName(i));
    }
    std::erase_if(m_mapping.newNames, [&](const auto& entry) {
        return !findName(header.names, entry.first) || findName(header.names, entry.second);
    });
    const auto given = findName(header.names, m_mapping.frame);
    const auto column = given ? given : usualFrameColumn(header.names);
    if (column && m_schema->find(cleanName(header.names[*column])) == nullptr)
        m_frameColumn = column;
}

Table::Rules RigColumns::rules(const RowReader& rows) {
    return {.makeColumn = [&](std::size_t column) { return bind(rows.header().names[column], column); },
            .checkRow =
                [&](std::int64_t frame) {
                    for (const Unbound& excess : m_excess) {
                        if (rows.cells()[excess.column].number != 0)
                            failAt(rows.line(), excess.column,
                                   fmt::format("frame {}: {}", frame, excess.message));
                    }
                }};
}

std::string RigColumns::mappedName(const std::string& own) const {
    const auto found = std::ranges::find_if(
        m_mapping.newNames, [&](const auto& entry) { return cleanName(entry.first) == cleanName(own); });
    return found != m_mapping.newNames.end() ? found->second : own;
}

ColumnBuilder RigColumns::bind(const std::string& own, std::size_t column) {
    if (own.empty())
        return ColumnBuilder();
    const std::string given = mappedName(own);
    const std::string name = ownSpelling(given);
    try {
        return ColumnBuilder(&fieldOf(name), statedTypeOf(m_mapping, own) == ColumnType::FloatBits ||
                                                 statedTypeOf(m_mapping, name) == ColumnType::FloatBits);
    } catch (const Error& error) {
        const std::string note = cleanName(given);
        if (m_schema->isBeyondPool(name))
            m_excess.push_back({column, name, error.what()});
        else if (m_schema->find(name) != nullptr || given != own ||
                 (m_mapping.newNames.empty() && (m_notes.size() == maxNoteCount || isNearField(given))))
            throw;
        else if (note == "frame" || std::ranges::count(m_notes, note, &Unbound::name) > 0)
            throw Error(inQuotes(note) + " is a column twice");
        else
            m_notes.push_back({column, note, error.what()});
        return ColumnBuilder();
    }
}

/// "eye.x" for "Eye X" or "eye_x".
std::string RigColumns::ownSpelling(const std::string& given) {
    std::string name = cleanName(given);
    if (m_schema->find(name) != nullptr || m_schema->isBeyondPool(name))
        return name;
    if (m_bySquashed.empty()) {
        for (const Field& field : m_schema->fields())
            m_bySquashed.emplace(squashed(field.columnName()), &field);
    }
    const auto [first, last] = m_bySquashed.equal_range(squashed(given));
    return std::distance(first, last) == 1 ? first->second->columnName() : given;
}

const Field& RigColumns::fieldOf(const std::string& name) {
    const Field& field = m_schema->require(name);
    if (field.kind == FieldKind::Parameter && (!field.perFrame || name != field.columnName())) {
        throw Error(fmt::format("{0} is a parameter: give it as '# set {0} = VALUE'{1}", field.name,
                                field.perFrame ? " or as the column " + field.columnName() : ""));
    }
    if (field.kind == FieldKind::Input && std::ranges::count(m_head->settings, field.id, &Setting::field) > 0)
        throw Error(field.name + " is both a column and a '# set' line; keep one of them");
    if (!m_bound.insert(field.id).second)
        throw Error(inQuotes(name) + " is a column twice");
    return field;
}

bool RigColumns::isNearField(const std::string& given) const {
    const std::string typed = squashed(given);
    if (given.starts_with(watchPrefix))
        return false;
    return cleanName(given).starts_with("in.") || std::ranges::any_of(m_bySquashed, [&](const auto& entry) {
               const auto& [name, field] = entry;
               return isNearMiss(typed, name) || (field->kind == FieldKind::Input && name == "in" + typed);
           });
}

void RigColumns::name(Table& table, const Header& header, RowTable& lines,
                      std::vector<std::string>& warnings) const {
    if (!m_excess.empty())
        failAt(header.line, m_excess.front().column, m_excess.front().message);
    std::vector<std::string> bitPatterns;
    for (std::size_t i = 0; i < table.columns().size(); ++i) {
        ColumnBuilder& builder = table.columns()[i];
        if (const Field* field = builder.field()) {
            const Column& column = lines.columns.emplace_back(builder.column(field->columnName()));
            if (field->type == ValueType::Float && looksLikeFloatBits(column).value_or(false))
                bitPatterns.push_back(column.name());
        } else if (header.names[i].empty() && !builder.isEmpty()) {
            // Data frames are saved with their row numbers first, under no name.
            if (i > 0 || !table.frameColumn())
                failAt(header.line, i, "the column has no name");
            warnings.emplace_back("the first column has no name, and is left out");
        }
    }
    if (!bitPatterns.empty())
        warnings.push_back("the huge integers in " + listOfNames(bitPatterns) +
                           " may be the bits of floats; if so, add the line '# float bits: *'");
    for (const Unbound& note : m_notes)
        lines.notes.push_back(table.columns()[note.column].column(note.name));
}

void RigColumns::refuseUnknownNumbers(Table& table, const Header& header,
                                      const std::string& cameraColumn) const {
    for (const Unbound& note : m_notes) {
        const ColumnBuilder& builder = table.columns()[note.column];
        if (!builder.isEmpty() && !builder.firstText() && note.name != cameraColumn &&
            !note.name.starts_with(watchPrefix) && m_mapping.newNames.empty())
            failAt(header.line, note.column, note.message);
    }
}

} // namespace camscope
