#include "widgets/inspector/field_tree.h"

#include "widgets/common/choice_menu.h"
#include "widgets/common/field_text.h"
#include "widgets/inspector/field_delegate.h"
#include "widgets/inspector/field_model.h"

#include <QHeaderView>
#include <QMouseEvent>

namespace camscope {
namespace {

constexpr int dragThreshold = 4;

} // namespace

FieldTree::FieldTree(FieldModel& model, QWidget* parent) : QTreeView(parent), m_model(model) {
    auto* delegate = new FieldDelegate(model, this);
    setModel(&model);
    setItemDelegate(delegate);
    setAccessibleName(tr("Fields"));

    setIndentation(0);
    setUniformRowHeights(true);
    setMouseTracking(true);
    setExpandsOnDoubleClick(false);
    setEditTriggers(NoEditTriggers);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

    header()->setTextElideMode(Qt::ElideMiddle);
    header()->setStretchLastSection(false);
    header()->setMinimumSectionSize(0);
    header()->setSectionResizeMode(FieldModel::NameColumn, QHeaderView::Stretch);
    header()->resizeSection(FieldModel::ValueColumn, fontMetrics().horizontalAdvance("≈ -0.000000000") + 14);
    header()->resizeSection(FieldModel::UnitColumn, fontMetrics().horizontalAdvance("deg/unit") + 6);
    header()->resizeSection(FieldModel::RevertColumn, 20);
    header()->resizeSection(FieldModel::SecondColumn, fontMetrics().horizontalAdvance("-0.000000000") + 6);
    showSecondColumn(false);

    connect(delegate, &FieldDelegate::entered, this, &FieldTree::entered);
    connect(delegate, &FieldDelegate::refused, this, &FieldTree::refused);
    connect(&model, &FieldModel::modelReset, this, [this] {
        m_drag.reset();
        for (int row = 0; row < m_model.rowCount(); ++row)
            setFirstColumnSpanned(row, {}, true);
    });
}

void FieldTree::showSecondColumn(bool shown) {
    setHeaderHidden(!shown);
    setColumnHidden(FieldModel::SecondColumn, !shown);
    setColumnHidden(FieldModel::UnitColumn, shown);
}

const Field* FieldTree::draggableAt(const QModelIndex& index) const {
    const Field* field = m_model.fieldAt(index);
    const bool isNumber = field != nullptr && field->type != ValueType::Flag && field->choices.empty();
    return isNumber && index.flags().testFlag(Qt::ItemIsEditable) ? field : nullptr;
}

bool FieldTree::event(QEvent* event) {
    // During a drag, Esc cancels it and is not a shortcut.
    if (event->type() == QEvent::ShortcutOverride && m_drag) {
        event->accept();
        return true;
    }
    return QTreeView::event(event);
}

void FieldTree::mousePressEvent(QMouseEvent* event) {
    const QModelIndex index = indexAt(event->pos());
    m_pressedAt = event->pos();
    m_pressed = event->button() == Qt::LeftButton ? index : QModelIndex();
    setCurrentIndex(index);
    if (const Field* field = draggableAt(m_pressed))
        m_drag = Drag{field, m_model.valueToEdit(*field)};
}

void FieldTree::mouseDoubleClickEvent(QMouseEvent* event) {
    mousePressEvent(event);
}

void FieldTree::mouseMoveEvent(QMouseEvent* event) {
    if (!m_drag) {
        viewport()->setCursor(draggableAt(indexAt(event->pos())) != nullptr ? Qt::SizeHorCursor
                                                                            : Qt::ArrowCursor);
        return;
    }
    const int moved = event->pos().x() - m_pressedAt.x();
    if (!m_drag->hasMoved && std::abs(moved) < dragThreshold)
        return;
    const Drag drag = *m_drag;
    m_drag->hasMoved = true;
    m_pressed = QModelIndex();
    if (!drag.hasMoved)
        Q_EMIT gestureBegan();
    Q_EMIT entered(drag.field->id, stepped(*drag.field, drag.from, moved, event->modifiers()));
}

void FieldTree::mouseReleaseEvent(QMouseEvent* event) {
    m_drag.reset();
    const QModelIndex index = std::exchange(m_pressed, QModelIndex());
    if (!index.isValid() || indexAt(event->pos()) != index)
        return;
    const Field* field = m_model.fieldAt(index);
    if (field == nullptr || index.column() == FieldModel::ValueColumn)
        activate(index);
    else if (index.column() == FieldModel::RevertColumn && m_model.isEdited(*field))
        Q_EMIT revertRequested(field->id);
}

void FieldTree::keyPressEvent(QKeyEvent* event) {
    const Field* field = m_model.fieldAt(currentIndex());
    const int key = event->key();
    if (key == Qt::Key_Escape && m_drag) {
        if (m_drag->hasMoved)
            Q_EMIT gestureCancelled();
        m_drag.reset();
    } else if ((key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_F2) &&
               state() != EditingState) {
        activate(currentIndex());
    } else if (key == Qt::Key_Delete && field != nullptr) {
        Q_EMIT revertRequested(field->id);
    } else {
        QTreeView::keyPressEvent(event);
    }
}

void FieldTree::closeEditor(QWidget* editor, QAbstractItemDelegate::EndEditHint hint) {
    if (hint == QAbstractItemDelegate::RevertModelCache)
        Q_EMIT gestureCancelled();
    QTreeView::closeEditor(editor, QAbstractItemDelegate::NoHint);
}

void FieldTree::activate(const QModelIndex& index) {
    const Field* field = m_model.fieldAt(index);
    if (field == nullptr) {
        setExpanded(index.siblingAtColumn(0), !isExpanded(index.siblingAtColumn(0)));
        return;
    }
    if (!m_model.isEditable(*field))
        return;
    const QModelIndex cell = index.siblingAtColumn(FieldModel::ValueColumn);
    setCurrentIndex(cell);
    Q_EMIT gestureBegan();
    if (field->type == ValueType::Flag)
        Q_EMIT entered(field->id, Value::ofFlag(m_model.valueToEdit(*field).bits() == 0));
    else if (field->choices.empty())
        edit(cell);
    else
        showChoiceMenu(*this, cell, *field, m_model.valueToEdit(*field),
                       [this, id = field->id](Value value) { Q_EMIT entered(id, value); });
}

} // namespace camscope
