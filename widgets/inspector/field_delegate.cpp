#include "widgets/inspector/field_delegate.h"

#include "camscope/base/error.h"
#include "core/model/edit/edit_scope.h"
#include "widgets/common/field_text.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/theme.h"
#include "widgets/inspector/field_model.h"

#include <QKeyEvent>
#include <QLineEdit>
#include <QPainter>
#include <QRegularExpression>

#include <algorithm>

namespace camscope {
namespace {

/// A number loses its last decimals, and never its exponent.
QString fitted(const QString& text, const QFontMetrics& metrics, int width) {
    static const QRegularExpression ending("e[-+]\\d+$");
    const QString exponent = ending.match(text).captured();
    return metrics.elidedText(text.chopped(exponent.size()), Qt::ElideRight,
                              width - metrics.horizontalAdvance(exponent)) +
           exponent;
}

constexpr int badgeWidth = 20;

/// Draws `text` and then, if there is room, `aside` in the dim colour.
void paintWithAside(QPainter* painter, QRect rect, const QString& text, const QString& aside,
                    const QFont& asideFont) {
    const QFontMetrics metrics = painter->fontMetrics();
    painter->drawText(rect, Qt::AlignVCenter, metrics.elidedText(text, Qt::ElideMiddle, rect.width()));
    rect.setLeft(rect.left() + metrics.horizontalAdvance(text) + 8);
    painter->setFont(asideFont);
    painter->setPen(theme::dim);
    if (painter->fontMetrics().horizontalAdvance(aside) <= rect.width())
        painter->drawText(rect, Qt::AlignVCenter, aside);
}

void paintDifferenceMark(QPainter* painter, const QRect& rect, QFont font) {
    font.setBold(true);
    painter->setFont(font);
    painter->setPen(theme::colourOf(common::secondCamera));
    painter->drawText(rect, Qt::AlignCenter, "≠");
}

void paintCheckBox(QPainter* painter, const QRect& cell, bool isChecked) {
    const QRectF box(cell.right() - 16.5, cell.center().y() - 5.5, 12, 12);
    painter->setRenderHint(QPainter::Antialiasing);
    painter->drawRoundedRect(box, 2, 2);
    if (isChecked) {
        painter->setPen(QPen(painter->pen().color(), 1.8));
        painter->drawPolyline(QPolygonF({{2.8, 6.2}, {5.2, 8.6}, {9.4, 3.6}}).translated(box.topLeft()));
    }
}

} // namespace

FieldDelegate::FieldDelegate(const FieldModel& model, QObject* parent)
    : QStyledItemDelegate(parent), m_model(model), m_revertIcon(theme::icon("revert")) {}

void FieldDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option,
                          const QModelIndex& index) const {
    const Field* field = m_model.fieldAt(index);
    painter->save();
    if (option.state.testFlag(QStyle::State_Selected))
        painter->fillRect(option.rect, option.palette.highlight());
    else if (field == nullptr)
        painter->fillRect(option.rect, option.palette.window());
    else if (m_model.isHighlighted(*field))
        painter->fillRect(option.rect, option.palette.light());

    if (field == nullptr) {
        paintGroup(painter, option, index);
    } else if (index.column() == FieldModel::NameColumn) {
        paintName(painter, option, index);
    } else if (index.column() == FieldModel::ValueColumn) {
        paintValue(painter, option, index);
    } else if (index.column() == FieldModel::SecondColumn) {
        painter->setPen(m_model.differs(*field) ? theme::colourOf(common::secondCamera) : theme::dim);
        const QRect room = option.rect.adjusted(2, 0, -4, 0);
        painter->drawText(room, Qt::AlignVCenter | Qt::AlignRight,
                          fitted(index.data().toString(), option.fontMetrics, room.width()));
    } else if (index.column() == FieldModel::UnitColumn) {
        painter->setPen(theme::dim);
        painter->drawText(
            option.rect.adjusted(4, 0, 0, 0), Qt::AlignVCenter,
            option.fontMetrics.elidedText(index.data().toString(), Qt::ElideRight, option.rect.width() - 4));
    } else if (m_model.isEdited(*field)) {
        m_revertIcon.paint(painter, option.rect.adjusted(2, 2, -2, -2));
    }
    painter->restore();
}

void FieldDelegate::paintGroup(QPainter* painter, const QStyleOptionViewItem& option,
                               const QModelIndex& index) const {
    const Schema& schema = m_model.snapshot()->camera().schema();
    const Group& group = schema[m_model.groupAt(index)];
    const bool hasEdits = std::ranges::any_of(
        m_model.edits(), [&](const Edit& edit) { return schema[edit.field].group == group.id; });

    const QPointF arrow(option.rect.left() + 11, option.rect.center().y() + 1);
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setPen(QPen(theme::dim, 1.5));
    painter->drawPolyline(option.state.testFlag(QStyle::State_Open)
                              ? QPolygonF({{-4, -2}, {0, 2}, {4, -2}}).translated(arrow)
                              : QPolygonF({{-2, -4}, {2, 0}, {-2, 4}}).translated(arrow));
    if (std::ranges::any_of(group.fields, [&](FieldId field) { return m_model.differs(schema[field]); }))
        paintDifferenceMark(painter, option.rect.adjusted(option.rect.width() - badgeWidth, 0, 0, 0),
                            option.font);
    QFont bold = option.font;
    bold.setWeight(QFont::DemiBold);
    painter->setFont(bold);
    painter->setPen(hasEdits ? theme::edited : theme::ink);
    const QString name = index.data().toString();
    paintWithAside(painter, option.rect.adjusted(badgeWidth + 2, 0, 0, 0), name,
                   name == toQt(group.title) ? QString() : toQt(group.title).toLower(), option.font);
}

void FieldDelegate::paintName(QPainter* painter, const QStyleOptionViewItem& option,
                              const QModelIndex& index) const {
    const Field& field = *m_model.fieldAt(index);
    QFont small = option.font;
    small.setPointSizeF(small.pointSizeF() * 0.8);
    painter->setFont(small);
    const QRect badge(option.rect.topLeft(), QSize(badgeWidth + 2, option.rect.height()));
    if (m_model.differs(field)) {
        paintDifferenceMark(painter, badge, option.font);
    } else {
        painter->setPen(theme::dim);
        painter->drawText(badge, Qt::AlignCenter, toQt(nameOf(field.kind)).left(1).toUpper());
    }

    const QString name = index.data().toString();
    painter->setFont(option.font);
    painter->setPen(m_model.isEdited(field) ? theme::edited : theme::ink);
    const FrameSnapshot& snapshot = *m_model.snapshot();
    const Edit* edit = editAt(m_model.edits(), field.id, snapshot.frame);
    const bool isHeld = edit != nullptr && holdsState(snapshot.camera().schema(), *edit);
    paintWithAside(painter, option.rect.adjusted(badgeWidth + 2, 0, -2, 0),
                   isHeld ? tr("%1 (held)").arg(name) : name,
                   toQt(field.gameName) == name ? QString() : toQt(field.gameName), small);
}

void FieldDelegate::paintValue(QPainter* painter, const QStyleOptionViewItem& option,
                               const QModelIndex& index) const {
    const Field& field = *m_model.fieldAt(index);
    QFont font = option.font;
    painter->setPen(m_model.isEditable(field) ? theme::ink : theme::dim);
    if (m_model.isEdited(field)) {
        painter->setPen(theme::edited);
        font.setWeight(QFont::DemiBold);
    } else if (m_model.isEstimate(field)) {
        painter->setPen(theme::warning);
    }
    painter->setFont(font);

    const QString text = index.data().toString();
    if (field.type == ValueType::Flag && m_model.isEditable(field) && (text == "0" || text == "1")) {
        paintCheckBox(painter, option.rect, text == "1");
        return;
    }
    if (m_model.isEditable(field))
        painter->fillRect(option.rect.adjusted(0, 1, 0, -1), theme::translucent(theme::ink, 14));
    const QRect room = option.rect.adjusted(4, 0, -4, 0);
    const QString suffix = m_model.isEditable(field) && !field.choices.empty() ? " ▾" : "";
    const int width = room.width() - painter->fontMetrics().horizontalAdvance(suffix);
    painter->drawText(room, Qt::AlignVCenter | Qt::AlignRight,
                      fitted(text, painter->fontMetrics(), width) + suffix);
}

QSize FieldDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const {
    return {0, option.fontMetrics.height() + 6};
}

QWidget* FieldDelegate::createEditor(QWidget* parent, const QStyleOptionViewItem& /*option*/,
                                     const QModelIndex& index) const {
    m_typedField = m_model.fieldAt(index);
    auto* editor = new QLineEdit(index.data(Qt::EditRole).toString(), parent);
    editor->setAlignment(Qt::AlignRight);
    return editor;
}

void FieldDelegate::setEditorData(QWidget* /*editor*/, const QModelIndex& /*index*/) const {
    // The editor got its text when it was made. Playback must not overwrite what is being typed.
}

void FieldDelegate::setModelData(QWidget* editor, QAbstractItemModel* /*model*/,
                                 const QModelIndex& index) const {
    auto* line = static_cast<QLineEdit*>(editor);
    if (!line->isModified())
        return;
    line->setModified(false);
    const Field& field = *m_model.fieldAt(index);
    try {
        Q_EMIT entered(field.id, parseTyped(field, line->text()));
    } catch (const Error& error) {
        Q_EMIT refused(QString::fromUtf8(error.what()));
    }
}

bool FieldDelegate::eventFilter(QObject* watched, QEvent* event) {
    auto* line = qobject_cast<QLineEdit*>(watched);
    const auto* key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event) : nullptr;
    if (line == nullptr || key == nullptr || (key->key() != Qt::Key_Up && key->key() != Qt::Key_Down))
        return QStyledItemDelegate::eventFilter(watched, event);

    const Field& field = *m_typedField;
    const Value value =
        stepped(field, m_model.valueToEdit(field), key->key() == Qt::Key_Up ? 1 : -1, key->modifiers());
    line->setText(toQt(toText(value)));
    line->selectAll();
    Q_EMIT entered(field.id, value);
    return true;
}

} // namespace camscope
