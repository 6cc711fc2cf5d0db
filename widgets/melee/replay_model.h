#pragma once

#include "core/analysis/score/replay_table.h"

#include <QAbstractTableModel>

namespace camscope {

/// The scored replays that pass a filter, in the order of one column.
class ReplayModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column : std::uint8_t { File, Stage, Fighters, Before, After, Change, Worst, ColumnCount };

    using QAbstractTableModel::QAbstractTableModel;

    void setRows(std::vector<ReplayRow> rows);

    /// An empty name lets all pass. A replay that could not be scored passes only then.
    void setFilter(std::string stage, std::string fighter);

    const std::vector<ReplayRow>& allRows() const { return m_rows; }
    const std::vector<const ReplayRow*>& shownRows() const { return m_shown; }

    int rowCount(const QModelIndex& parent) const override;
    int columnCount(const QModelIndex& parent) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    void sort(int column, Qt::SortOrder order) override;

private:
    void arrange();

    std::vector<ReplayRow> m_rows;
    std::vector<const ReplayRow*> m_shown;
    std::string m_stage;
    std::string m_fighter;
    int m_sortColumn = Worst;
    Qt::SortOrder m_sortOrder = Qt::DescendingOrder;
};

} // namespace camscope
