#include "widgets/inspector/pool_model.h"

#include "camscope/base/error.h"
#include "widgets/common/field_text.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/theme.h"

namespace camscope {

std::vector<const Field*> PoolModel::columnsOf(const Schema& schema, GroupId slot) {
    std::vector<const Field*> columns;
    for (const FieldId id : schema[slot].fields) {
        if (schema[id].kind == FieldKind::Parameter && id != schema[slot].presence)
            columns.push_back(&schema[id]);
    }
    return columns;
}

void PoolModel::setSnapshot(std::shared_ptr<const FrameSnapshot> snapshot, const EditList& edits) {
    const Schema& schema = snapshot->camera().schema();
    std::vector<GroupId> rows = schema.presentSlots(snapshot->after);
    const bool isSameShape =
        m_snapshot && m_snapshot->camera().id() == snapshot->camera().id() && m_rows == rows;
    if (!isSameShape)
        beginResetModel();
    m_snapshot = std::move(snapshot);
    m_edits = edits;
    if (isSameShape) {
        if (columnCount() > 0)
            Q_EMIT dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
        return;
    }
    m_rows = std::move(rows);
    m_cells.clear();
    for (const GroupId slot : m_rows)
        m_cells.push_back(columnsOf(schema, slot));
    endResetModel();
}

const Field& PoolModel::fieldAt(const QModelIndex& index) const {
    return *m_cells[index.row()][index.column()];
}

int PoolModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_cells.size());
}

int PoolModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() || m_cells.empty() ? 0 : static_cast<int>(m_cells.front().size());
}

QVariant PoolModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    const Field& field = fieldAt(index);
    const Value value = m_snapshot->after.get(field);
    const bool isFlag = field.type == ValueType::Flag;
    switch (role) {
    case Qt::DisplayRole:
        return isFlag ? QString(value.bits() != 0 ? tr("yes") : tr("no"))
                      : valueText(field, value) + (field.choices.empty() ? "" : " ▾");
    case Qt::EditRole:
        return toQt(toText(value));
    case Qt::ForegroundRole:
        return editAt(m_edits, field.id, m_snapshot->frame) != nullptr ? theme::edited : theme::ink;
    case Qt::TextAlignmentRole:
        return QVariant::fromValue(Qt::AlignVCenter |
                                   (field.choices.empty() ? Qt::AlignRight : Qt::AlignLeft));
    case Qt::ToolTipRole:
        return describeField(*m_snapshot, m_edits, field);
    default:
        return {};
    }
}

QVariant PoolModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (role != Qt::DisplayRole || section >= (orientation == Qt::Vertical ? rowCount() : columnCount()))
        return QAbstractTableModel::headerData(section, orientation, role);
    return orientation == Qt::Vertical ? toQt(m_snapshot->nameOf(m_rows[section]))
                                       : shortName(m_snapshot->camera().schema(), *m_cells.front()[section]);
}

Qt::ItemFlags PoolModel::flags(const QModelIndex& index) const {
    return QAbstractTableModel::flags(index).setFlag(Qt::ItemIsEditable, index.isValid());
}

bool PoolModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    if (role != Qt::EditRole || value == data(index, role))
        return false;
    try {
        Q_EMIT entered(fieldAt(index).id, parseTyped(fieldAt(index), value.toString()));
        return true;
    } catch (const Error& error) {
        Q_EMIT refused(QString::fromUtf8(error.what()));
        return false;
    }
}

} // namespace camscope
