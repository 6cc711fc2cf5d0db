#include "widgets/common/record_list.h"

#include "widgets/common/pane.h"
#include "widgets/common/theme.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QMenu>
#include <QPainter>

namespace camscope {

RecordList::RecordList(std::vector<Column> columns, QString whenEmpty, QWidget* parent)
    : QTreeWidget(parent), m_columns(std::move(columns)), m_whenEmpty(std::move(whenEmpty)),
      m_removeIcon(theme::icon("close")) {
    const auto removeColumn = static_cast<int>(m_columns.size());
    setColumnCount(removeColumn + 1);
    setHeaderHidden(true);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setAllColumnsShowFocus(false);
    setTextElideMode(Qt::ElideMiddle);
    setIconSize({14, 14});
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setEditTriggers(DoubleClicked | SelectedClicked | EditKeyPressed);
    header()->setStretchLastSection(false);
    header()->setMinimumSectionSize(20);
    header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    for (int column = 0; column < removeColumn; ++column) {
        if (m_columns[column].stretches)
            header()->setSectionResizeMode(column, QHeaderView::Stretch);
    }

    connect(this, &QTreeWidget::itemChanged, this, &RecordList::reportChange);
    connect(this, &QTreeWidget::currentItemChanged, this, [this](QTreeWidgetItem* item) {
        if (item != nullptr)
            Q_EMIT chosen(indexOfTopLevelItem(item));
    });
    connect(this, &QTreeWidget::clicked, this, [this, removeColumn](const QModelIndex& index) {
        if (index.column() == removeColumn)
            Q_EMIT removalRequested(index.row());
        else
            Q_EMIT chosen(index.row());
    });
}

void RecordList::setRows(std::vector<Row> rows) {
    if (std::exchange(m_rows, std::move(rows)) != m_rows)
        fill();
}

void RecordList::fill() {
    // Items are reused, since this can be called from within a signal about one of them.
    const QSignalBlocker quiet(this);
    while (std::cmp_greater(topLevelItemCount(), m_rows.size()))
        delete takeTopLevelItem(topLevelItemCount() - 1);
    for (int i = 0; std::cmp_less(i, m_rows.size()); ++i) {
        const Row& row = m_rows[i];
        QTreeWidgetItem* item = i < topLevelItemCount() ? topLevelItem(i) : new QTreeWidgetItem(this);
        item->setFlags(item->flags() | Qt::ItemIsEditable);
        for (int column = 0; column < row.cells.size(); ++column) {
            item->setText(column, row.cells[column]);
            item->setToolTip(column,
                             theme::plainToolTip(row.cells[column] + '\n' + m_columns[column].toolTip));
            item->setForeground(column, row.isOn.value_or(true) && !m_columns[column].isDim ? theme::ink
                                                                                            : theme::dim);
        }
        if (row.isOn)
            item->setCheckState(0, *row.isOn ? Qt::Checked : Qt::Unchecked);
        item->setIcon(columnCount() - 1, m_removeIcon);
        item->setToolTip(columnCount() - 1, tr("Remove (Del)"));
    }
    viewport()->update();
}

void RecordList::reportChange(const QTreeWidgetItem* item, int column) {
    const auto row = static_cast<std::size_t>(indexFromItem(item).row());
    const QString text = item->text(column);
    const bool isOn = item->checkState(0) == Qt::Checked;
    const bool wasSwitched = m_rows.at(row).isOn.value_or(isOn) != isOn;
    fill();
    if (wasSwitched)
        Q_EMIT switched(row, isOn);
    else
        Q_EMIT typed(row, column, text);
}

void RecordList::choose(std::size_t row) {
    setCurrentItem(topLevelItem(static_cast<int>(row)));
}

void RecordList::typeInto(std::size_t row, int column) {
    setFocus();
    setCurrentItem(topLevelItem(static_cast<int>(row)), column);
    editItem(currentItem(), column);
}

bool RecordList::edit(const QModelIndex& index, EditTrigger trigger, QEvent* event) {
    const bool isEditable = std::cmp_less(index.column(), m_columns.size()) && index.isValid() &&
                            m_columns[index.column()].isEditable;
    // With no trigger, a click still reaches the row's switch.
    return QTreeWidget::edit(index, isEditable ? trigger : NoEditTriggers, event);
}

void RecordList::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange)
        fill();
    QTreeWidget::changeEvent(event);
}

void RecordList::contextMenuEvent(QContextMenuEvent* event) {
    QMenu* menu = makeContextMenu(this);
    // The rows may change while the menu is open.
    const auto add = [&](const QString& text, std::size_t row, const std::function<void()>& action) {
        menu->addAction(text, this, [=, this] {
            if (row < m_rows.size())
                action();
        });
    };
    if (const int row = indexAt(event->pos()).row(); row >= 0) {
        if (const auto isOn = m_rows.at(row).isOn)
            add(*isOn ? tr("Switch Off\tT") : tr("Switch On\tT"), row,
                [=, this] { Q_EMIT switched(row, !*isOn); });
        add(tr("Change\tEnter"), row, [=, this] { typeInto(row, firstEditableColumn()); });
        add(tr("Remove\tDel"), row, [=, this] { Q_EMIT removalRequested(row); });
        menu->addSeparator();
    }
    menu->addActions(actions());
    menu->popup(event->globalPos());
}

int RecordList::firstEditableColumn() const {
    return static_cast<int>(std::ranges::find(m_columns, true, &Column::isEditable) - m_columns.begin());
}

void RecordList::keyPressEvent(QKeyEvent* event) {
    const int row = currentIndex().row();
    const bool hasRow = row >= 0 && state() != EditingState;
    const std::optional<bool> isOn = hasRow ? m_rows.at(row).isOn : std::nullopt;
    if (hasRow && event->key() == Qt::Key_Delete) {
        Q_EMIT removalRequested(row);
    } else if (isOn && event->key() == Qt::Key_T) {
        Q_EMIT switched(row, !*isOn);
    } else if (hasRow && (event->key() == Qt::Key_Return || event->key() == Qt::Key_F2)) {
        // Tab goes on from there to the row's next cell.
        typeInto(row, firstEditableColumn());
    } else {
        QTreeWidget::keyPressEvent(event);
    }
}

void RecordList::paintEvent(QPaintEvent* event) {
    QTreeWidget::paintEvent(event);
    if (!m_rows.empty())
        return;
    QPainter painter(viewport());
    painter.setPen(theme::dim);
    painter.drawText(viewport()->rect().adjusted(10, 0, -10, 0), Qt::AlignCenter | Qt::TextWordWrap,
                     m_whenEmpty);
}

} // namespace camscope
