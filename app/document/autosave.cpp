#include "app/document/autosave.h"

#include "camscope/base/error.h"
#include "core/base/output_file.h"
#include "core/base/platform/system.h"

#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLockFile>
#include <QStandardPaths>
#include <QUuid>

namespace camscope {
namespace {

constexpr const char* sessionSuffix = ".camscope";
constexpr const char* noteSuffix = ".json";
constexpr qint64 maxNote = 1 << 16;

/// Null if a running process has it.
std::unique_ptr<QLockFile> takeLock(const QString& stem) {
    auto lock = std::make_unique<QLockFile>(stem + ".lock");
    lock->setStaleLockTime(0); // A window may stay open for weeks, so age alone says nothing.
    return lock->tryLock() ? std::move(lock) : nullptr;
}

QJsonObject readNote(const QString& stem) {
    QFile file(stem + noteSuffix);
    return file.open(QIODevice::ReadOnly) ? QJsonDocument::fromJson(file.read(maxNote)).object()
                                          : QJsonObject();
}

} // namespace

QString Autosave::folder() {
    if (platform::isWindows)
        return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/camscope/autosave";
    // QStandardPaths has no StateLocation before Qt 6.7.
    QString state = qEnvironmentVariable("XDG_STATE_HOME");
    if (!QDir::isAbsolutePath(state))
        state = QStandardPaths::writableLocation(QStandardPaths::HomeLocation) + "/.local/state";
    return state + "/camscope/autosave";
}

AutosavePtr Autosave::reserve(const QString& name, const SessionFile& origin) {
    const QString stem = folder() + '/' + QUuid::createUuid().toString(QUuid::WithoutBraces);
    return within(folder().toStdString(), [&] {
        auto lock = QDir().mkpath(folder()) ? takeLock(stem) : nullptr;
        if (!lock)
            throw Error("cannot be written; check its permissions and the free space");
        OutputFile note((stem + noteSuffix).toStdString());
        const QJsonObject facts{{"name", name},
                                {"origin", origin.path},
                                {"origin_modified", origin.stamp.modifiedMs},
                                {"origin_size", origin.stamp.size}};
        note.write(QJsonDocument(facts).toJson().toStdString());
        note.commit();
        return std::make_shared<Autosave>(stem, std::move(lock), name, origin);
    });
}

std::vector<AutosavePtr> Autosave::findAbandoned() {
    QStringList stems;
    const QStringList patterns{QString("*") + sessionSuffix, QString("*") + noteSuffix};
    for (const QFileInfo& file : QDir(folder()).entryInfoList(patterns, QDir::Files))
        stems << file.dir().filePath(file.completeBaseName());
    stems.removeDuplicates();

    std::vector<AutosavePtr> found;
    for (const QString& stem : stems) {
        if (auto lock = takeLock(stem)) {
            const QJsonObject note = readNote(stem);
            const SessionFile origin{
                note["origin"].toString(),
                {note["origin_modified"].toInteger(), note["origin_size"].toInteger(-1)}};
            auto autosave =
                std::make_shared<Autosave>(stem, std::move(lock), note["name"].toString("Untitled"), origin);
            if (QFile::exists(autosave->path()))
                found.push_back(std::move(autosave));
        }
    }
    std::ranges::sort(found, std::greater(), &Autosave::time);
    return found;
}

Autosave::Autosave(QString stem, std::unique_ptr<QLockFile> lock, QString name, SessionFile origin)
    : m_stem(std::move(stem)), m_lock(std::move(lock)), m_name(std::move(name)), m_origin(std::move(origin)) {
}

Autosave::~Autosave() {
    if (m_isDiscarded)
        QFile::remove(path());
    if (!QFile::exists(path()))
        QFile::remove(m_stem + noteSuffix);
}

QString Autosave::path() const {
    return m_stem + sessionSuffix;
}

QDateTime Autosave::time() const {
    return QFileInfo(path()).lastModified();
}

void Autosave::discard() {
    m_isDiscarded = true;
    QFile::remove(path());
}

} // namespace camscope
