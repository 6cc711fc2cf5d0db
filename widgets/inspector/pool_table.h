#pragma once

#include "camscope/model/rig.h"
#include "core/model/edit/edit_scope.h"
#include "widgets/common/edit_request.h"

#include <QWidget>

#include <functional>

class QTableView;
class QVBoxLayout;

namespace camscope {

class PoolModel;

/// The table of a rig's rooms, or whatever its pool holds, with buttons to add and remove them.
class PoolTable : public QWidget {
    Q_OBJECT

public:
    /// `scope` gives the frames that a new edit covers.
    PoolTable(QAction* add, std::function<EditScope()> scope, QWidget* parent = nullptr);

    static bool isNeededBy(const CameraModel& camera);

    void setSnapshot(std::shared_ptr<const FrameSnapshot> snapshot, const EditList& edits);
    void setSelection(std::optional<GroupId> selection);

    QSize minimumSizeHint() const override { return {400, 72}; }

Q_SIGNALS:
    void editRequested(const camscope::EditRequest& request);
    void refused(const QString& reason);
    void picked(std::optional<camscope::GroupId> group);

private:
    void request(FieldId field, Value value, const QString& label);
    void activate(const QModelIndex& index);
    void remove();
    void showCommands(const CameraModel& camera);

    std::function<EditScope()> m_scope;
    PoolModel* m_model;
    QTableView* m_table;
    QVBoxLayout* m_commands;
    std::optional<CameraId> m_rig;
};

} // namespace camscope
