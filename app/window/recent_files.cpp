#include "app/window/recent_files.h"

#include <QFileInfo>
#include <QSettings>

namespace camscope::recent_files {
namespace {

constexpr const char* key = "files/recent";
constexpr qsizetype most = 10;

} // namespace

QStringList list() {
    return QSettings().value(key).toStringList();
}

void add(const QString& path) {
    QStringList paths = list();
    paths.prepend(QFileInfo(path).absoluteFilePath());
    paths.removeDuplicates();
    QSettings().setValue(key, paths.mid(0, most));
}

void clear() {
    QSettings().remove(key);
}

} // namespace camscope::recent_files
