#pragma once

#include "camscope/model/rig.h"

#include <QAbstractItemModel>

namespace camscope {

struct Comparison;

/// A rig's groups and their fields, with the values of one frame.
class FieldModel : public QAbstractItemModel {
    Q_OBJECT

public:
    enum Section : std::uint8_t {
        NameColumn,
        ValueColumn,
        SecondColumn,
        UnitColumn,
        RevertColumn,
        ColumnCount
    };

    enum class Subset : std::uint8_t { All, Changed, Differing, Edited };

    using QAbstractItemModel::QAbstractItemModel;

    void setSnapshot(std::shared_ptr<const FrameSnapshot> snapshot, const EditList& edits,
                     const std::vector<GroupId>& groups);

    /// Keeps the fields that have every word of `filter` in their names or their group's.
    void setFilter(const QString& filter);
    void setSubset(Subset subset);
    void setHex(bool hex);

    /// Gives the second column its values. It may be null.
    void setComparison(std::shared_ptr<const Comparison> comparison, const QStringList& roles);

    /// For the newest frames of a running game, which the comparison has not reached. It may be null.
    void setSecondSnapshot(std::shared_ptr<const FrameSnapshot> second) { m_second = std::move(second); }

    void setHighlightedFields(std::vector<FieldId> fields);
    void setReadOnly(bool readOnly) { m_isReadOnly = readOnly; }
    bool isReadOnly() const { return m_isReadOnly; }
    bool isEditable(const Field& field) const { return field.editable() && !m_isReadOnly; }

    /// Null before the first setSnapshot().
    const FrameSnapshot* snapshot() const { return m_snapshot.get(); }
    const EditList& edits() const { return m_edits; }

    /// Null for a group's row.
    const Field* fieldAt(const QModelIndex& index) const;
    GroupId groupAt(const QModelIndex& index) const;
    QModelIndex indexOf(GroupId group) const;
    QModelIndex indexOf(FieldId field, Section column) const;

    bool isEdited(const Field& field) const;
    bool isEstimate(const Field& field) const;
    bool isHighlighted(const Field& field) const;

    /// Whether the two sides of the comparison differ in `field` on this frame.
    bool differs(const Field& field) const;

    /// What a change starts from. For edited state that is the value written, not what the step made of it.
    Value valueToEdit(const Field& field) const;

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;

private:
    struct GroupRow {
        GroupId group{};
        std::vector<FieldId> fields;

        friend bool operator==(const GroupRow&, const GroupRow&) = default;
    };

    const Schema& schema() const { return m_snapshot->camera().schema(); }
    bool hasChanged(const Field& field) const;
    bool isInSubset(const Field& field) const;
    std::vector<GroupRow> findRows() const;
    void refilter();
    void valuesChanged();
    QString textOf(const Field& field, int column) const;
    QString firstText(const Field& field) const;
    QString secondText(const Field& field) const;

    std::shared_ptr<const FrameSnapshot> m_snapshot;
    std::shared_ptr<const FrameSnapshot> m_second;
    std::shared_ptr<const Comparison> m_comparison;
    QStringList m_roles;
    std::vector<FieldId> m_highlight;
    EditList m_edits;
    std::vector<GroupId> m_groups;
    std::vector<GroupRow> m_rows;
    QStringList m_filter;
    Subset m_subset = Subset::All;
    bool m_hex = false;
    bool m_isReadOnly = false;
};

} // namespace camscope
