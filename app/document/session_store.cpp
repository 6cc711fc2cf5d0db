#include "app/document/session_store.h"

#include "camscope/base/error.h"
#include "core/formats/session/writer.h"
#include "widgets/common/qt_text.h"

namespace camscope {
namespace {

constexpr std::chrono::seconds fileCheckInterval(1);

void noteStored(const Contents& contents, const std::vector<RecordingPtr>& recordings) {
    for (const SourceEntry& entry : contents.sources) {
        for (const RecordingPtr& recording : recordings)
            entry.source->noteStored(recording);
    }
}

} // namespace

SessionStore::SessionStore(Document& document, std::chrono::milliseconds autosaveDelay)
    : m_document(document), m_autosaving(document.jobs()), m_saving(document.jobs()) {
    m_autosaveTimer.setSingleShot(true);
    m_autosaveTimer.setInterval(autosaveDelay);
    m_checkTimer.start(fileCheckInterval);
    connect(&m_autosaveTimer, &QTimer::timeout, this, &SessionStore::autosave);
    connect(&m_checkTimer, &QTimer::timeout, this, &SessionStore::checkFile);
    connect(&m_saving, &JobSlot::cancelledByUser, this, &SessionStore::resumeWaiting);
    connect(&document, &Document::changed, this, &SessionStore::followDocument);
    connect(&document, &Document::modifiedChanged, this, &SessionStore::followDocument);
    connect(&document, &Document::unsavedFramesCame, this, &SessionStore::followDocument);
    connect(&document, &Document::opened, this, [this] {
        dropAutosave();
        m_beingSaved.reset();
        m_waiting.clear();
        m_hasWrittenFile = false;
        if (!m_document.isAttached()) // A game has an autosave of its own.
            followDocument();
    });
}

QString SessionStore::name() const {
    if (!m_document.file().path.isEmpty())
        return m_document.file().path;
    const Source& first = *m_document.contents().sources.front().source;
    const QString location = toQt(first.location());
    return location.isEmpty() || location.startsWith(Autosave::folder())
               ? toQt(first.recording()->source.name)
               : location;
}

void SessionStore::whenIdle(Continuation then) {
    if (isSaving())
        m_waiting.push_back(std::move(then));
    else
        then();
}

void SessionStore::resumeWaiting() {
    for (Continuation& continuation : std::exchange(m_waiting, {}))
        whenIdle(std::move(continuation));
}

void SessionStore::saveTo(const QString& path, Continuation then) {
    if (isSaving()) {
        m_waiting.emplace_back([=, this] { saveTo(path, then); });
        return;
    }
    const auto finish = [this, path, then = std::move(then)](FileStamp stamp) {
        // Another document may have been opened since, and must not be given this file.
        const std::optional<SavePoint> point = std::exchange(m_beingSaved, std::nullopt);
        if (point) {
            m_hasWrittenFile = true;
            noteStored(point->contents, point->recordings);
            m_document.markSaved(*point, {QFileInfo(path).absoluteFilePath(), stamp});
        }
        Q_EMIT saved(path);
        if (point && then)
            then();
        resumeWaiting();
    };
    m_beingSaved = m_document.savePoint();
    m_saving.start(
        tr("Saving %1").arg(QFileInfo(path).fileName()),
        [session = m_document.toSession(), path, finish](const Job& job) {
            saveSession(session, path.toStdString(), job.progress);
            return [finish, stamp = FileStamp::of(path)] { finish(stamp); };
        },
        [this](const QString& message) {
            Q_EMIT m_document.problemReported(
                tr("The work is not saved, but is still open; try Save As. %1").arg(message));
            resumeWaiting();
        });
}

bool SessionStore::hasConflict() const {
    const FileStamp now = FileStamp::of(m_document.file().path);
    return now.exists() && now != m_document.file().stamp;
}

void SessionStore::checkFile() {
    if (!m_hasWrittenFile || isSaving() || FileStamp::of(m_document.file().path) == m_document.file().stamp)
        return;
    m_hasWrittenFile = false;
    m_document.markUnsaved();
    Q_EMIT m_document.problemReported(
        tr("Something else has replaced or removed %1, so this window's work is unsaved again.")
            .arg(QFileInfo(name()).fileName()));
}

void SessionStore::discard() {
    dropAutosave();
    noteStored(m_document.contents(), m_document.savePoint().recordings);
}

void SessionStore::adopt(AutosavePtr autosave) {
    m_document.markSaved(m_document.savePoint(), autosave->origin());
    m_document.markUnsaved();
    m_autosave = std::move(autosave);
}

void SessionStore::followDocument() {
    if (!m_document.isModified())
        dropAutosave();
    else if (!m_autosaveTimer.isActive()) // Restarting it would let steady work put it off for ever.
        m_autosaveTimer.start();
}

void SessionStore::autosave() {
    // Cancelling the last one instead could starve a long recording of autosaves.
    if (m_autosaving.isBusy()) {
        m_autosaveTimer.start();
        return;
    }
    try {
        if (!m_autosave)
            m_autosave = Autosave::reserve(name(), m_document.file());
    } catch (const Error& error) {
        reportAutosaveFailure(toQt(error.what()));
        return;
    }
    m_autosaving.start(
        {},
        [this, session = m_document.toSession(), place = m_autosave](const Job& job) {
            saveSession(session, place->path().toStdString(), job.progress);
            return [this, recordings = session.recordings] {
                m_hasReportedAutosave = false;
                noteStored(m_document.contents(), recordings);
            };
        },
        [this](const QString& message) { reportAutosaveFailure(message); });
}

void SessionStore::reportAutosaveFailure(const QString& message) {
    if (!std::exchange(m_hasReportedAutosave, true))
        Q_EMIT m_document.problemReported(
            tr("The work cannot be autosaved, so save it yourself. %1").arg(message));
}

void SessionStore::dropAutosave() {
    m_autosaveTimer.stop();
    m_autosaving.cancel();
    if (const AutosavePtr old = std::exchange(m_autosave, nullptr))
        old->discard();
}

} // namespace camscope
