#pragma once

#include <QWidget>

class QMenu;
class QToolBar;

namespace camscope {

/// A row of small buttons for `actions`. A null action is a separator.
QToolBar* makeButtonRow(const QList<QAction*>& actions);

/// `content` under a header with a title and buttons, and over `footer` if there is one.
QWidget* makePane(const QString& title, const QList<QAction*>& actions, QWidget* content,
                  QWidget* footer = nullptr);

/// `widgets` one over another. The last takes all the spare height.
QWidget* makeColumn(std::initializer_list<QWidget*> widgets);

/// Pops up those of `actions` that are enabled. A null action is a separator.
void popUpActions(const QList<QAction*>& actions, QPoint globalPosition, QWidget* parent);

/// An empty menu that deletes itself when it closes.
QMenu* makeContextMenu(QWidget* parent);

} // namespace camscope
