#include "core/analysis/compare/given_values.h"

#include "camscope/model/simulate.h"
#include "camscope/model/stepper.h"
#include "core/model/edit/edit_sweep.h"

#include <algorithm>
#include <set>

namespace camscope {
namespace {

/// What one recording gives one field, row by row.
class Given {
public:
    Given(const Recording& recording, const FrameData& settled, const Field& field, bool withStart)
        : m_field(field.id), m_type(field.type) {
        const bool isSet = std::ranges::count(recording.settings, field.id, &Setting::field) > 0;
        EditList edits;
        if (field.kind != FieldKind::State) {
            m_column = recording.findColumn(field.columnName());
            m_otherwise = settled.get(field);
            if (field.follows && m_column == nullptr && !isSet) {
                const Field& followed = recording.schema()[*field.follows];
                m_column = recording.findColumn(followed.columnName());
                m_otherwise = settled.get(followed);
            }
        } else if (isSet && withStart) {
            edits.push_back(settingEdit(field, settled.get(field)));
        }
        std::ranges::copy_if(recording.script, std::back_inserter(edits),
                             [&](const Edit& edit) { return edit.field == field.id; });
        m_isConstant = m_column == nullptr && edits.empty();
        m_edits = EditSweep(std::move(edits));
    }

    bool isConstant() const { return m_isConstant; }
    bool isGap(FrameIndex row) const { return m_column != nullptr && m_column->isGap(row); }

    std::optional<Value> at(FrameIndex row) {
        if (const Edit* edit = m_edits.at(m_field, row))
            return edit->value;
        return m_column != nullptr ? (*m_column)[row].narrowedTo(m_type) : m_otherwise;
    }

private:
    FieldId m_field;
    ValueType m_type;
    const Column* m_column = nullptr;
    std::optional<Value> m_otherwise;
    EditSweep m_edits{EditList()};
    bool m_isConstant = false;
};

std::optional<FrameIndex> firstDifferingRow(Given& a, Given& b, FrameRange rows, FrameIndex offset) {
    const bool isConstant = a.isConstant() && b.isConstant();
    for (FrameIndex row = rows.first; row <= (isConstant ? rows.first : rows.last); ++row) {
        if (!a.isGap(row) && !b.isGap(row + offset) && a.at(row) != b.at(row + offset))
            return row;
    }
    return std::nullopt;
}

void addGivenFields(const Recording& side, const Recording& other, std::set<FieldId>& fields) {
    for (const Setting& setting : side.settings)
        fields.insert(setting.field);
    for (const Edit& edit : side.script)
        fields.insert(edit.field);
    if (!other.columns.empty() && std::ranges::none_of(other.columns, &Column::isInput))
        return;
    for (const Column& column : side.columns) {
        if (column.isInput() && other.findColumn(column.name()) == nullptr)
            fields.insert(side.schema().require(column.name()).id);
    }
}

} // namespace

std::vector<GivenDifference> compareGivenValues(const Recording& a, const Recording& b, FrameRange rows,
                                                FrameIndex rowOffset) {
    if (!canSimulate(a) || !haveSameFields(a, b))
        return {};
    std::set<FieldId> fields;
    addGivenFields(a, b, fields);
    addGivenFields(b, a, fields);

    const FrameData settledA = settledFrame(a);
    const FrameData settledB = settledFrame(b);
    // A side that starts later sets the state that the other has reached by itself.
    const bool startTogether = rowOffset == 0;
    std::vector<GivenDifference> differences;
    for (const FieldId id : fields) {
        const Field& field = a.schema()[id];
        Given inA(a, settledA, field, startTogether);
        Given inB(b, settledB, field, startTogether);
        if (const auto row = firstDifferingRow(inA, inB, rows, rowOffset))
            differences.push_back({field.name, field.kind, *row, inA.at(*row), inB.at(*row + rowOffset)});
    }
    std::ranges::sort(differences, {}, [](const GivenDifference& d) { return std::tie(d.frame, d.name); });
    return differences;
}

} // namespace camscope
