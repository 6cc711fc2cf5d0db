#include "core/formats/log/rig_columns.h"

#include "camscope/base/error.h"
#include "camscope/model/rig.h"
#include "core/base/text.h"
#include "core/formats/log/column_names.h"

#include <fmt/core.h>

#include <algorithm>

namespace camscope {
namespace {

/// Finds each column's field.
class Binder {
public:
    Binder(const RowReader& rows, const Recording& recording)
        : m_rows(rows), m_recording(recording), m_schema(recording.rig->schema()) {}

    std::optional<std::size_t> frameColumn() const {
        const std::vector<std::string>& names = m_rows.header().names;
        const auto column = usualFrameColumn(names);
        return column && m_schema.find(cleanName(names[*column])) == nullptr ? column : std::nullopt;
    }

    ColumnBuilder bind(std::size_t column) {
        const std::string& given = m_rows.header().names[column];
        if (given.empty())
            return ColumnBuilder();
        const std::string name = ownSpelling(given);
        try {
            return ColumnBuilder(&fieldOf(name));
        } catch (const Error& error) {
            if (!m_schema.isBeyondPool(name))
                throw;
            m_excess.push_back({column, error.what()});
            return ColumnBuilder();
        }
    }

    void refuseExcessInRow(std::int64_t frame) const {
        for (const Excess& excess : m_excess) {
            if (m_rows.cells()[excess.column].number != 0)
                failAt(m_rows.line(), excess.column, fmt::format("frame {}: {}", frame, excess.message));
        }
    }

    void refuseExcess() const {
        if (!m_excess.empty())
            failAt(m_rows.header().line, m_excess.front().column, m_excess.front().message);
    }

private:
    /// A column for a slot that the pool does not have. The error waits for the frame that first uses it.
    struct Excess {
        std::size_t column;
        std::string message;
    };

    /// "eye.x" for "Eye X" or "eye_x".
    std::string ownSpelling(const std::string& given) {
        std::string name = cleanName(given);
        if (m_schema.find(name) != nullptr || m_schema.isBeyondPool(name))
            return name;
        if (m_bySquashed.empty()) {
            for (const Field& field : m_schema.fields())
                m_bySquashed.emplace(squashed(field.columnName()), &field);
        }
        const auto [first, last] = m_bySquashed.equal_range(squashed(given));
        return std::distance(first, last) == 1 ? first->second->columnName() : given;
    }

    const Field& fieldOf(const std::string& name) {
        const Field& field = m_schema.require(name);
        if (field.kind == FieldKind::Parameter && (!field.perFrame || name != field.columnName())) {
            throw Error(fmt::format("{0} is a parameter: give it as '# set {0} = VALUE'{1}", field.name,
                                    field.perFrame ? " or as the column " + field.columnName() : ""));
        }
        if (field.kind == FieldKind::Input &&
            std::ranges::count(m_recording.settings, field.id, &Setting::field) > 0)
            throw Error(field.name + " is both a column and a '# set' line; keep one of them");
        if (!m_bound.insert(field.id).second)
            throw Error(inQuotes(name) + " is a column twice");
        return field;
    }

    const RowReader& m_rows;
    const Recording& m_recording;
    const Schema& m_schema;
    std::multimap<std::string, const Field*> m_bySquashed;
    std::set<FieldId> m_bound;
    std::vector<Excess> m_excess;
};

} // namespace

Table readRigColumns(RowReader& rows, Recording& recording) {
    if (rows.header().isMissing)
        failAt(rows.header().line + 1,
               "a header row that names the rig's fields must come before the numbers");
    Binder binder(rows, recording);
    Table table = readTable(rows, {.frameColumn = binder.frameColumn(),
                                   .makeColumn = [&](std::size_t column) { return binder.bind(column); },
                                   .checkRow = [&](std::int64_t frame) { binder.refuseExcessInRow(frame); }});
    binder.refuseExcess();

    std::vector<std::string> heldInputs;
    for (std::size_t i = 0; i < table.columns.size(); ++i) {
        ColumnBuilder& builder = table.columns[i];
        if (const Field* field = builder.field()) {
            const Column& column =
                recording.columns.emplace_back(builder.finish(field->columnName(), table.frames));
            if (column.isInput() && column.hasGaps())
                heldInputs.push_back(column.name());
        } else if (!builder.isEmpty()) {
            // Data frames are saved with their row numbers first, under no name.
            if (i > 0 || !table.frameColumn)
                failAt(rows.header().line, i, "the column has no name");
            table.warnings.emplace_back("the first column has no name, and is left out");
        }
    }
    if (!heldInputs.empty())
        table.warnings.push_back("inputs have gaps, where the rig holds the last value: " +
                                 listOfNames(heldInputs));
    recording.source.summary = "The rig is run over this trace's inputs.";
    return table;
}

} // namespace camscope
