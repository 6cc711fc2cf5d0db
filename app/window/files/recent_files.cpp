#include "app/window/files/recent_files.h"

#include "app/document/autosave.h"
#include "core/formats/demo.h"

#include <QFileDialog>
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
    if (path.isEmpty() || path == "-" || path.toStdString().starts_with(demoPrefix) ||
        path.startsWith(Autosave::folder()))
        return;
    QStringList paths = list();
    paths.prepend(QFileInfo(path).absoluteFilePath());
    paths.removeDuplicates();
    QSettings().setValue(key, paths.mid(0, most));
}

void clear() {
    QSettings().remove(key);
}

QString lastFolder() {
    const QStringList paths = list();
    return paths.isEmpty() ? QDir::currentPath() : QFileInfo(paths.front()).path();
}

QString browse(QWidget* window, const QString& title) {
    return QFileDialog::getOpenFileName(
        window, title, lastFolder(),
        QObject::tr(
            "Replays, sessions, traces and logs (*.slp *.camscope *.csv *.tsv *.json *.jsonl *.txt *.log "
            "*.gltf *.glb *.zip *.gz *.zst *.xz);;Melee's stages and discs (*.dat *.usd "
            "*.iso *.gcm *.rvz *.ciso *.gcz);;All files (*)"));
}

QString browseForGame(QWidget* window) {
    return QFileDialog::getOpenFileName(
        window, QObject::tr("Choose Your Melee"), lastFolder(),
        QObject::tr(
            "Discs, stages and fighters (*.iso *.gcm *.rvz *.ciso *.gcz *.dat *.usd);;All files (*)"));
}

} // namespace camscope::recent_files
