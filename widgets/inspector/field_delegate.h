#pragma once

#include "camscope/model/field.h"

#include <QStyledItemDelegate>

namespace camscope {

class FieldModel;

/// Paints the inspector's rows, and lets a value be typed or stepped with the up and down keys.
class FieldDelegate : public QStyledItemDelegate {
    Q_OBJECT

public:
    FieldDelegate(const FieldModel& model, QObject* parent);

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override;
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& option,
                          const QModelIndex& index) const override;
    void setEditorData(QWidget* editor, const QModelIndex& index) const override;
    void setModelData(QWidget* editor, QAbstractItemModel* model, const QModelIndex& index) const override;

Q_SIGNALS:
    void entered(camscope::FieldId field, camscope::Value value) const;
    void refused(const QString& reason) const;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void paintGroup(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const;
    void paintName(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const;
    void paintValue(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const;

    const FieldModel& m_model;
    QIcon m_revertIcon;
    mutable const Field* m_typedField = nullptr;
};

} // namespace camscope
