#pragma once

#include <QStringList>

class QWidget;

/// The files that were last opened, newest first, kept in the user's settings.
namespace camscope::recent_files {

QStringList list();

/// Passes over demos, autosaves and standard input.
void add(const QString& path);
void clear();

/// That of the newest.
QString lastFolder();

/// Asks for a file to open, starting in that folder. Empty if the user cancels.
QString browse(QWidget* window, const QString& title);

/// The same, for Melee's disc or one of its files.
QString browseForGame(QWidget* window);

} // namespace camscope::recent_files
