#pragma once

#include "camscope/model/field.h"

#include <QTreeView>

namespace camscope {

class FieldModel;

/// The inspector's rows, and the ways of changing a value in them: a click, a drag, a menu or the keyboard.
class FieldTree : public QTreeView {
    Q_OBJECT

public:
    explicit FieldTree(FieldModel& model, QWidget* parent = nullptr);

    /// The second side's values take the units' place.
    void showSecondColumn(bool shown);

Q_SIGNALS:
    /// Starts a gesture: one drag, or one typed edit. The values that follow belong to it until the next
    /// begins.
    void gestureBegan();
    void gestureCancelled();
    void entered(camscope::FieldId field, camscope::Value value);
    void refused(const QString& reason);
    void revertRequested(camscope::FieldId field);

protected:
    bool event(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void closeEditor(QWidget* editor, QAbstractItemDelegate::EndEditHint hint) override;

private:
    struct Drag {
        const Field* field = nullptr;
        Value from;
        bool hasMoved = false;
    };

    const Field* draggableAt(const QModelIndex& index) const;
    void activate(const QModelIndex& index);

    FieldModel& m_model;
    QPoint m_pressedAt;
    QPersistentModelIndex m_pressed;
    std::optional<Drag> m_drag;
};

} // namespace camscope
