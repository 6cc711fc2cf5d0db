#pragma once

#include "app/document/autosave.h"
#include "app/document/document.h"

namespace camscope {

/// Writes a document to its session file on request, and to an autosave while it is modified.
class SessionStore : public QObject {
    Q_OBJECT

public:
    /// Destroying it abandons a save that is under way. Work that was not discarded stays in its autosave.
    explicit SessionStore(Document& document,
                          std::chrono::milliseconds autosaveDelay = std::chrono::seconds(3));

    /// Calls `then` only once the file is written. It replaces whatever is there: see hasConflict().
    void saveTo(const QString& path, Continuation then = {});
    bool isSaving() const { return m_saving.isBusy(); }

    /// Calls `then` once no save is under way, unless another document is opened first.
    void whenIdle(Continuation then);

    /// Whether something else has written the document's file since the document read or wrote it.
    bool hasConflict() const;

    /// Marks the document as unsaved again if what it last saved has been replaced or removed.
    void checkFile();

    /// The user has given the unsaved work up, so it is not to be offered back.
    void discard();

    /// The document has just been opened from `autosave`, which stays until it is saved or discarded.
    void adopt(AutosavePtr autosave);

    /// What the user knows the document by: its session file, or else its first source.
    QString name() const;

Q_SIGNALS:
    void saved(const QString& path);

private:
    void followDocument();
    void resumeWaiting();
    void autosave();
    void reportAutosaveFailure(const QString& message);
    void dropAutosave();

    Document& m_document;
    std::optional<SavePoint> m_beingSaved;
    std::vector<Continuation> m_waiting;
    bool m_hasWrittenFile = false;
    bool m_hasReportedAutosave = false;
    AutosavePtr m_autosave;
    QTimer m_autosaveTimer;
    QTimer m_checkTimer;
    JobSlot m_autosaving;
    JobSlot m_saving;
};

} // namespace camscope
