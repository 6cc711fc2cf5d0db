#pragma once

#include <QWidget>

class QToolBar;

namespace camscope {

/// A row of small buttons for `actions`. A null action is a separator.
QToolBar* makeButtonRow(const QList<QAction*>& actions);

/// `content` under a header with a title and buttons, and over `footer` if there is one.
QWidget* makePane(const QString& title, const QList<QAction*>& actions, QWidget* content,
                  QWidget* footer = nullptr);

} // namespace camscope
