#pragma once

#include "camscope/model/rig.h"

#include <QWidget>

class QGridLayout;
class QLabel;

namespace camscope {

/// A rig's few main values, each with a slider, a list or a box. Of a pool's slots it shows one: the
/// selected, or else the one that matters on this frame.
class PinnedFields : public QWidget {
    Q_OBJECT

public:
    explicit PinnedFields(QWidget* parent = nullptr);

    void setSnapshot(std::shared_ptr<const FrameSnapshot> snapshot, const EditList& edits);
    /// It hides while there is nothing that could be changed.
    void setReadOnly(bool readOnly);
    void setSelection(std::optional<GroupId> selection);

Q_SIGNALS:
    /// As FieldTree's.
    void gestureBegan();
    void entered(camscope::FieldId field, camscope::Value value);

private:
    struct Row {
        FieldId field{};
        QLabel* name = nullptr;
        QWidget* control = nullptr;
        QLabel* value = nullptr;
    };

    std::optional<GroupId> shownSlot() const;
    std::vector<FieldId> wantedFields() const;
    void refresh();
    void makeRows(const std::vector<FieldId>& fields);
    QWidget* makeControl(const Field& field);
    void showValue(const Row& row) const;

    std::shared_ptr<const FrameSnapshot> m_snapshot;
    EditList m_edits;
    std::optional<GroupId> m_selection;
    std::optional<CameraId> m_camera; ///< The one that the rows are for.
    std::vector<Row> m_rows;
    bool m_isReadOnly = false;
    QGridLayout* m_grid;
};

} // namespace camscope
