#include "widgets/inspector/field_model.h"

#include "camscope/analysis/compare.h"
#include "widgets/common/field_text.h"
#include "widgets/common/qt_text.h"

#include <algorithm>

namespace camscope {

namespace {

/// A parameter or an input whose setting differs between the two sides on or before `frame`.
const GivenDifference* findGiven(const Comparison& comparison, const Field& field, FrameIndex frame) {
    const auto given = std::ranges::find(comparison.settings, field.name, &GivenDifference::name);
    return given != comparison.settings.end() && field.kind != FieldKind::State && given->frame <= frame
               ? &*given
               : nullptr;
}

} // namespace

// An index's id is 0 for a group, and for a field its group's row plus 1.

void FieldModel::setSnapshot(std::shared_ptr<const FrameSnapshot> snapshot, const EditList& edits,
                             const std::vector<GroupId>& groups) {
    const bool isSameShape =
        m_snapshot && m_snapshot->camera().id() == snapshot->camera().id() && m_groups == groups;
    if (!isSameShape)
        beginResetModel();
    m_snapshot = std::move(snapshot);
    m_edits = edits;
    if (isSameShape) {
        refilter();
        return;
    }
    m_groups = groups;
    m_rows = findRows();
    endResetModel();
}

void FieldModel::setFilter(const QString& filter) {
    beginResetModel();
    m_filter = filter.split(' ', Qt::SkipEmptyParts);
    m_rows = findRows();
    endResetModel();
}

void FieldModel::setSubset(Subset subset) {
    beginResetModel();
    m_subset = subset;
    m_rows = findRows();
    endResetModel();
}

void FieldModel::setHex(bool hex) {
    m_hex = hex;
    valuesChanged();
}

void FieldModel::setComparison(std::shared_ptr<const Comparison> comparison, const QStringList& roles) {
    m_comparison = std::move(comparison);
    m_roles = roles;
    Q_EMIT headerDataChanged(Qt::Horizontal, 0, columnCount({}) - 1);
    refilter();
}

void FieldModel::setHighlightedFields(std::vector<FieldId> fields) {
    m_highlight = std::move(fields);
    valuesChanged();
}

bool FieldModel::hasChanged(const Field& field) const {
    const FrameIndex frame = m_snapshot->frame;
    if (field.kind == FieldKind::State)
        return m_snapshot->before.get(field) != m_snapshot->after.get(field);
    if (frame == 0)
        return false;
    const EditList& script = m_snapshot->recording->script;
    for (const EditList* edits : {&m_edits, &script}) {
        const Edit* now = editAt(*edits, field.id, frame);
        if (const Edit* earlier = editAt(*edits, field.id, frame - 1); now != nullptr || earlier != nullptr)
            return now != earlier;
    }
    const Column* column = m_snapshot->recording->findColumn(field.columnName());
    return column != nullptr && frame < column->size() && (*column)[frame] != (*column)[frame - 1];
}

bool FieldModel::isInSubset(const Field& field) const {
    switch (m_subset) {
    case Subset::Changed:
        return hasChanged(field);
    case Subset::Differing:
        return differs(field);
    case Subset::Edited:
        return std::ranges::count(m_edits, field.id, &Edit::field) > 0;
    case Subset::All:
        break;
    }
    return true;
}

void FieldModel::refilter() {
    if (m_subset != Subset::All && findRows() != m_rows)
        setSubset(m_subset);
    else
        valuesChanged();
}

std::vector<FieldModel::GroupRow> FieldModel::findRows() const {
    std::vector<GroupRow> rows;
    for (const GroupId group : m_groups) {
        GroupRow row{group, {}};
        for (const FieldId id : schema()[group].fields) {
            const Field& field = schema()[id];
            if (!isInSubset(field))
                continue;
            const QString names = toQt(field.name + ' ' + field.gameName + ' ' + m_snapshot->nameOf(group));
            if (std::ranges::all_of(
                    m_filter, [&](const QString& word) { return names.contains(word, Qt::CaseInsensitive); }))
                row.fields.push_back(id);
        }
        if (!row.fields.empty())
            rows.push_back(std::move(row));
    }
    return rows;
}

void FieldModel::valuesChanged() {
    if (m_rows.empty())
        return;
    Q_EMIT dataChanged(index(0, NameColumn), index(rowCount() - 1, RevertColumn));
    for (int row = 0; row < rowCount(); ++row) {
        const QModelIndex group = index(row, NameColumn);
        Q_EMIT dataChanged(index(0, NameColumn, group), index(rowCount(group) - 1, RevertColumn, group));
    }
}

const Field* FieldModel::fieldAt(const QModelIndex& index) const {
    if (!index.isValid() || index.internalId() == 0)
        return nullptr;
    return &schema()[m_rows[index.internalId() - 1].fields[index.row()]];
}

GroupId FieldModel::groupAt(const QModelIndex& index) const {
    return m_rows[index.internalId() == 0 ? index.row() : index.internalId() - 1].group;
}

QModelIndex FieldModel::indexOf(GroupId group) const {
    return index(static_cast<int>(std::ranges::find(m_rows, group, &GroupRow::group) - m_rows.begin()),
                 NameColumn);
}

QModelIndex FieldModel::indexOf(FieldId field, Section column) const {
    const QModelIndex group = m_snapshot ? indexOf(schema()[field].group) : QModelIndex();
    if (!group.isValid())
        return {};
    const std::vector<FieldId>& fields = m_rows[group.row()].fields;
    return index(static_cast<int>(std::ranges::find(fields, field) - fields.begin()), column, group);
}

bool FieldModel::isEdited(const Field& field) const {
    return !m_isReadOnly && editAt(m_edits, field.id, m_snapshot->frame) != nullptr;
}

bool FieldModel::isEstimate(const Field& field) const {
    const Recording& recording = *m_snapshot->recording;
    return isFilledIn(recording, field) ||
           (!isEdited(field) && recording.source.estimateAt(field.id, m_snapshot->frame) != nullptr);
}

bool FieldModel::isHighlighted(const Field& field) const {
    return std::ranges::count(m_highlight, field.id) > 0;
}

bool FieldModel::differs(const Field& field) const {
    if (!m_comparison)
        return false;
    if (m_comparison->findColumn(field.columnName()) != nullptr)
        return m_comparison->agreementAt(field.columnName(), m_snapshot->frame) == Agreement::Differs;
    return findGiven(*m_comparison, field, m_snapshot->frame) != nullptr;
}

Value FieldModel::valueToEdit(const Field& field) const {
    const Edit* edit = editAt(m_edits, field.id, m_snapshot->frame);
    return edit != nullptr ? edit->value : m_snapshot->after.get(field);
}

QModelIndex FieldModel::index(int row, int column, const QModelIndex& parent) const {
    if (!hasIndex(row, column, parent))
        return {};
    return createIndex(row, column, static_cast<quintptr>(parent.isValid() ? parent.row() + 1 : 0));
}

QModelIndex FieldModel::parent(const QModelIndex& child) const {
    return fieldAt(child) == nullptr ? QModelIndex()
                                     : index(static_cast<int>(child.internalId()) - 1, NameColumn);
}

int FieldModel::rowCount(const QModelIndex& parent) const {
    if (!parent.isValid())
        return static_cast<int>(m_rows.size());
    const bool isGroup = parent.internalId() == 0 && parent.column() == NameColumn;
    return isGroup ? static_cast<int>(m_rows[parent.row()].fields.size()) : 0;
}

int FieldModel::columnCount(const QModelIndex& /*parent*/) const {
    return ColumnCount;
}

QVariant FieldModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    const Field* field = fieldAt(index);
    if (field == nullptr) {
        const bool isTitle = role == Qt::DisplayRole && index.column() == NameColumn;
        return isTitle ? toQt(m_snapshot->nameOf(groupAt(index))) : QVariant();
    }
    if (role == Qt::DisplayRole)
        return textOf(*field, index.column());
    if (role == Qt::EditRole) {
        const Value value = valueToEdit(*field);
        return field->choices.empty() ? valueText(*field, value, m_hex) : toQt(toText(value));
    }
    if (role == Qt::ToolTipRole) {
        const bool isRevert = index.column() == RevertColumn && isEdited(*field);
        return isRevert ? tr("Revert this edit (Delete)") : describeField(*m_snapshot, m_edits, *field);
    }
    return {};
}

QString FieldModel::textOf(const Field& field, int column) const {
    if (column == NameColumn)
        return shortName(schema(), field);
    if (column == UnitColumn)
        return toQt(field.unit);
    if (column == SecondColumn)
        return secondText(field);
    return column == ValueColumn ? firstText(field) : QString();
}

QString FieldModel::firstText(const Field& field) const {
    const Recording& recording = *m_snapshot->recording;
    const FrameIndex frame = m_snapshot->frame;
    const bool isRecorded = recording.playsBack();
    const Column* own = isRecorded || (field.kind == FieldKind::Input && !isEdited(field))
                            ? recording.findColumn(field.columnName())
                            : nullptr;
    if (own != nullptr && frame < recording.frameCount && own->isGap(frame)) {
        // A value that the rig cannot hold, such as NaN, is a gap to the run but not to the comparison.
        const ColumnResult* compared = m_comparison ? m_comparison->findColumn(own->name()) : nullptr;
        const bool isKnown =
            compared != nullptr && m_comparison->shared.contains(frame) && !compared->a.isGap(frame);
        return isKnown ? valueText(field, compared->a, frame, m_hex) : tr("gap");
    }
    if (own != nullptr && isRecorded && frame < recording.frameCount && !isEdited(field))
        return valueText(field, *own, frame, m_hex);
    if (m_snapshot->stopped && field.kind == FieldKind::State)
        return "–";
    return (isEstimate(field) ? "≈ " : "") + valueText(field, m_snapshot->after.get(field), m_hex);
}

QString FieldModel::secondText(const Field& field) const {
    if (!m_comparison)
        return {};
    if (!m_comparison->shared.contains(m_snapshot->frame)) {
        const bool isRun = m_second && m_second->camera().id() == m_snapshot->camera().id() &&
                           !m_second->stopped && !m_second->recording->playsBack();
        return isRun && m_comparison->findColumn(field.columnName()) != nullptr
                   ? valueText(field, m_second->after.get(field), m_hex)
                   : QString();
    }
    const FrameIndex row = m_snapshot->frame + m_comparison->rowOffset;
    if (const ColumnResult* compared = m_comparison->findColumn(field.columnName()))
        return compared->b.isGap(row) ? tr("gap") : valueText(field, compared->b, row, m_hex);
    const GivenDifference* given = findGiven(*m_comparison, field, m_snapshot->frame);
    return given != nullptr && given->b ? valueText(field, *given->b, m_hex) : QString();
}

QVariant FieldModel::headerData(int section, Qt::Orientation /*orientation*/, int role) const {
    if (role == Qt::TextAlignmentRole)
        return QVariant::fromValue(Qt::AlignVCenter | Qt::AlignRight);
    if (role != Qt::DisplayRole || (section != ValueColumn && section != SecondColumn))
        return {};
    return section == ValueColumn ? tr("A: %1").arg(m_roles.value(0)) : tr("B: %1").arg(m_roles.value(1));
}

Qt::ItemFlags FieldModel::flags(const QModelIndex& index) const {
    const Field* field = fieldAt(index);
    const bool takesEdits = field != nullptr && isEditable(*field) && index.column() == ValueColumn;
    return QAbstractItemModel::flags(index).setFlag(Qt::ItemIsEditable, takesEdits);
}

} // namespace camscope
