#include "widgets/compare/source_list.h"

#include "widgets/common/pane.h"
#include "widgets/common/theme.h"

#include <QContextMenuEvent>
#include <QHeaderView>
#include <QMenu>
#include <QToolButton>

#include <algorithm>

namespace camscope {
namespace {

enum SourceColumn : std::uint8_t { ColumnA, ColumnB, ColumnName, ColumnKind, ColumnClose, ColumnCount };

/// More rows than this scroll, so that the inspector keeps its room.
constexpr int maxRowsShown = 7;

} // namespace

SourceList::SourceList(QWidget* parent) : QTreeWidget(parent) {
    setAccessibleName(tr("Sources"));
    setColumnCount(ColumnCount);
    setHeaderHidden(true);
    setRootIsDecorated(false);
    setSelectionMode(NoSelection);
    setFocusPolicy(Qt::NoFocus);
    setTextElideMode(Qt::ElideMiddle);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    header()->setStretchLastSection(false);
    header()->setMinimumSectionSize(0);
    header()->setDefaultSectionSize(fontMetrics().height() + 10);
    header()->setSectionResizeMode(ColumnName, QHeaderView::Stretch);
    header()->setSectionResizeMode(ColumnKind, QHeaderView::ResizeToContents);
}

void SourceList::addRow() {
    const int row = topLevelItemCount();
    auto* item = new QTreeWidgetItem(this);
    item->setSizeHint(ColumnA, {0, rowHeight()});
    const auto addButton = [&](int column, const QString& text, const QString& toolTip, auto signal) {
        auto* button = new QToolButton;
        button->setText(text);
        button->setToolTip(toolTip);
        button->setFixedHeight(rowHeight());
        button->setFocusPolicy(Qt::TabFocus);
        button->setCheckable(column != ColumnClose);
        connect(button, &QToolButton::clicked, this, [=, this] {
            button->toggle(); // Back again: only setRows() says what is chosen.
            (this->*signal)(row);
        });
        setItemWidget(item, column, button);
        return button;
    };
    addButton(ColumnA, tr("A"), tr("Show and edit this camera"), &SourceList::aChosen);
    addButton(ColumnB, tr("B"), tr("Compare A with this camera, or stop doing so"), &SourceList::bChosen);
    addButton(ColumnClose, tr("Close"), tr("Close this source. Undo brings it back"),
              &SourceList::closeRequested);
}

void SourceList::setRows(std::vector<Row> rows, int a, std::optional<int> b) {
    // Rows are reused, so that the button which was just pressed keeps the keyboard.
    while (std::cmp_greater(topLevelItemCount(), rows.size()))
        delete takeTopLevelItem(topLevelItemCount() - 1);
    while (std::cmp_less(topLevelItemCount(), rows.size()))
        addRow();

    const bool isNew = std::exchange(m_rows, std::move(rows)) != m_rows;
    const bool hasSeveral =
        std::ranges::count_if(m_rows, [](const Row& row) { return !row.name.isEmpty(); }) > 1;
    for (int i = 0; i < topLevelItemCount(); ++i) {
        QTreeWidgetItem* item = topLevelItem(i);
        const auto button = [&](int column) { return static_cast<QToolButton*>(itemWidget(item, column)); };
        button(ColumnA)->setChecked(i == a);
        button(ColumnB)->setChecked(i == b);
        if (!isNew)
            continue;
        const Row& row = m_rows[i];
        item->setText(ColumnName, row.name.isEmpty() ? tr("    its rig") : row.name);
        item->setText(ColumnKind, row.kind);
        item->setTextAlignment(ColumnKind, Qt::AlignRight | Qt::AlignVCenter);
        for (const int column : {ColumnName, ColumnKind})
            item->setToolTip(column, theme::plainToolTip(row.toolTip));
        const bool canClose = hasSeveral && !row.name.isEmpty();
        button(ColumnClose)->setEnabled(canClose);
        button(ColumnClose)->setIcon(canClose ? theme::icon("close") : QIcon());
        button(ColumnClose)->setText(canClose ? tr("Close") : QString());
    }
    setFixedHeight(std::min(topLevelItemCount(), maxRowsShown) * rowHeight() + 2 * frameWidth());
    colourRows();
}

void SourceList::colourRows() {
    for (int i = 0; i < topLevelItemCount(); ++i) {
        topLevelItem(i)->setForeground(ColumnName, m_rows[i].name.isEmpty() ? theme::dim : theme::ink);
        topLevelItem(i)->setForeground(ColumnKind, m_rows[i].isEdited ? theme::edited : theme::dim);
    }
}

void SourceList::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange)
        colourRows();
    QTreeWidget::changeEvent(event);
}

void SourceList::contextMenuEvent(QContextMenuEvent* event) {
    QMenu* menu = makeContextMenu(this);
    if (QTreeWidgetItem* item = itemAt(event->pos())) {
        const auto add = [&](const QString& text, int column) {
            auto* button = static_cast<QToolButton*>(itemWidget(item, column));
            menu->addAction(text, button, &QToolButton::click)->setEnabled(button->isEnabled());
        };
        add(tr("Show It, as A"), ColumnA);
        add(tr("Compare With It, as B, or Stop"), ColumnB);
        add(tr("Close"), ColumnClose);
        menu->addSeparator();
    }
    menu->addActions(actions());
    menu->popup(event->globalPos());
}

} // namespace camscope
