#pragma once

#include <QStringList>

/// The files that were last opened, newest first, kept in the user's settings.
namespace camscope::recent_files {

QStringList list();
void add(const QString& path);
void clear();

} // namespace camscope::recent_files
