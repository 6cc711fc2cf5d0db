#pragma once

#include "camscope/model/rig.h"

#include <QAbstractTableModel>

namespace camscope {

/// A row for each slot of a rig's pool that exists on a frame, and a column for each of its parameters.
class PoolModel : public QAbstractTableModel {
    Q_OBJECT

public:
    using QAbstractTableModel::QAbstractTableModel;

    /// The columns for `slot`. A rig whose slots have none needs no table.
    static std::vector<const Field*> columnsOf(const Schema& schema, GroupId slot);

    void setSnapshot(std::shared_ptr<const FrameSnapshot> snapshot, const EditList& edits);

    const FrameSnapshot& snapshot() const { return *m_snapshot; }
    const std::vector<GroupId>& rows() const { return m_rows; }
    const Field& fieldAt(const QModelIndex& index) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;

    /// Changes nothing itself: it emits entered() or refused().
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

Q_SIGNALS:
    void entered(camscope::FieldId field, camscope::Value value);
    void refused(const QString& reason);

private:
    std::shared_ptr<const FrameSnapshot> m_snapshot;
    EditList m_edits;
    std::vector<GroupId> m_rows;
    std::vector<std::vector<const Field*>> m_cells;
};

} // namespace camscope
