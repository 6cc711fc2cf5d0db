#include "widgets/common/pane.h"

#include "widgets/common/theme.h"

#include <QBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QToolBar>
#include <QToolButton>

namespace camscope {

QToolBar* makeButtonRow(const QList<QAction*>& actions) {
    auto* row = new QToolBar;
    row->setIconSize({18, 18});
    row->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    for (QAction* action : actions) {
        if (action == nullptr)
            row->addSeparator();
        else
            row->addAction(action);
    }
    for (QToolButton* button : row->findChildren<QToolButton*>())
        button->setPopupMode(QToolButton::InstantPopup);
    return row;
}

QWidget* makePane(const QString& title, const QList<QAction*>& actions, QWidget* content, QWidget* footer) {
    QLabel* heading = theme::plainLabel(title, "heading");
    heading->setMinimumHeight(27);
    auto* header = new QHBoxLayout;
    header->setContentsMargins(10, 0, 0, 0);
    header->addWidget(heading, 1);
    header->addWidget(makeButtonRow(actions));

    auto* pane = new QWidget;
    auto* column = new QVBoxLayout(pane);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(header);
    column->addWidget(content, 1);
    if (footer != nullptr)
        column->addWidget(footer);
    return pane;
}

QWidget* makeColumn(std::initializer_list<QWidget*> widgets) {
    auto* column = new QWidget;
    auto* layout = new QVBoxLayout(column);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    for (QWidget* widget : widgets)
        layout->addWidget(widget);
    layout->setStretch(layout->count() - 1, 1);
    return column;
}

void popUpActions(const QList<QAction*>& actions, QPoint globalPosition, QWidget* parent) {
    QMenu* menu = makeContextMenu(parent);
    for (QAction* action : actions) {
        if (action == nullptr)
            menu->addSeparator();
        else if (action->isEnabled())
            menu->addAction(action);
    }
    menu->popup(globalPosition);
}

QMenu* makeContextMenu(QWidget* parent) {
    auto* menu = new QMenu(parent);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    return menu;
}

} // namespace camscope
