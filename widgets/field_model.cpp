#include "camscope/widgets/field_model.h"

#include "camscope/widgets/field_text.h"
#include "camscope/widgets/theme.h"

#include <algorithm>

namespace camscope {

// An index's id is 0 for a group, and for a field its group's row plus 1.

void FieldModel::setMoment(std::shared_ptr<const Moment> moment, const EditList& edits,
                           const std::vector<GroupId>& groups) {
    const bool isSameShape = m_moment && m_moment->recording == moment->recording && m_groups == groups;
    if (!isSameShape)
        beginResetModel();
    m_moment = std::move(moment);
    m_edits = edits;
    if (isSameShape) {
        valuesChanged();
        return;
    }
    m_groups = groups;
    findRows();
    endResetModel();
}

void FieldModel::setFilter(const QString& filter) {
    beginResetModel();
    m_filter = filter.split(' ', Qt::SkipEmptyParts);
    findRows();
    endResetModel();
}

void FieldModel::setHex(bool hex) {
    m_hex = hex;
    valuesChanged();
}

void FieldModel::findRows() {
    m_rows.clear();
    for (const GroupId group : m_groups) {
        GroupRow row{group, {}};
        for (const FieldId id : schema()[group].fields) {
            const Field& field = schema()[id];
            const QString names = toQt(field.name + ' ' + field.gameName + ' ' + m_moment->nameOf(group));
            if (std::ranges::all_of(
                    m_filter, [&](const QString& word) { return names.contains(word, Qt::CaseInsensitive); }))
                row.fields.push_back(id);
        }
        if (!row.fields.empty())
            m_rows.push_back(std::move(row));
    }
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
    const QModelIndex group = m_moment ? indexOf(schema()[field].group) : QModelIndex();
    if (!group.isValid())
        return {};
    const std::vector<FieldId>& fields = m_rows[group.row()].fields;
    return index(static_cast<int>(std::ranges::find(fields, field) - fields.begin()), column, group);
}

bool FieldModel::isEdited(const Field& field) const {
    return !m_isReadOnly && editAt(m_edits, field.id, m_moment->frame) != nullptr;
}

bool FieldModel::isEstimate(const Field& field) const {
    return !isEdited(field) && m_moment->recording->source.estimateAt(field.id, m_moment->frame) != nullptr;
}

Value FieldModel::valueToEdit(const Field& field) const {
    const Edit* edit = editAt(m_edits, field.id, m_moment->frame);
    return edit != nullptr ? edit->value : m_moment->after.get(field);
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
        return isTitle ? toQt(m_moment->nameOf(groupAt(index))) : QVariant();
    }
    if (role == Qt::DisplayRole)
        return textOf(*field, index.column());
    if (role == Qt::EditRole) {
        const Value value = valueToEdit(*field);
        return field->choices.empty() ? valueText(*field, value, m_hex) : toQt(toText(value));
    }
    if (role == Qt::ToolTipRole) {
        const bool isRevert = index.column() == RevertColumn && isEdited(*field);
        return isRevert ? tr("Revert this edit (Delete)") : describeField(*m_moment, m_edits, *field);
    }
    return {};
}

QString FieldModel::textOf(const Field& field, int column) const {
    if (column == NameColumn)
        return shortName(schema(), field);
    if (column == UnitColumn)
        return toQt(field.unit);
    if (column != ValueColumn)
        return {};
    if (m_moment->stopped && field.kind == FieldKind::State)
        return "–";
    return (isEstimate(field) ? "≈ " : "") + valueText(field, m_moment->after.get(field), m_hex);
}

Qt::ItemFlags FieldModel::flags(const QModelIndex& index) const {
    const Field* field = fieldAt(index);
    const bool takesEdits = field != nullptr && isEditable(*field) && index.column() == ValueColumn;
    return QAbstractItemModel::flags(index).setFlag(Qt::ItemIsEditable, takesEdits);
}

} // namespace camscope
