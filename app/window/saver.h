#pragma once

#include "app/document/autosave.h"
#include "app/document/background_task.h"
#include "core/formats/session/session.h"

#include <QPointer>
#include <QTimer>

class QDialog;
class QWidget;

namespace camscope {

/// Keeps a window's work: saves it, autosaves it, and asks before it would be lost.
/// Its dialogs run no event loop of their own, so whatever depends on an answer is passed in as a
/// Continuation.
class Saver : public QObject {
    Q_OBJECT

public:
    using Continuation = std::function<void()>;

    /// `capture` gives the work as it stands, or no recordings if nothing is open. Dialogs go over `window`.
    Saver(QWidget& window, std::function<Session()> capture,
          std::chrono::milliseconds autosaveDelay = std::chrono::seconds(3));

    /// Abandons a save that is under way, so close through confirmThen(). Unsaved work
    /// that was not discarded stays in its autosave.
    ~Saver() override;

    /// Other work has replaced the last, whose autosave goes. `name` is its source's name or location, and
    /// `sessionPath` the session file that it came from, if any.
    void noteOpened(const QString& name, const QString& sessionPath = {});

    /// As noteOpened(), but the work is unsaved and is in `autosave` already: it was restored, or recorded
    /// there. The autosave stays until the work is saved or discarded. Nothing else may write to it any more.
    void noteOpened(AutosavePtr autosave);

    void noteChange();

    /// A change that needs no autosave, since it goes to disk by other means.
    void noteChangeKeptElsewhere();

    /// The work is back as it was opened or last saved.
    void noteUndone();

    /// The unsaved work is in `autosave`, or soon will be, in place of the one that it had.
    void takeOver(AutosavePtr autosave);

    bool isModified() const { return m_isModified; }
    bool isSaving() const { return m_isSaving; }

    /// Empty until the work has a session file.
    const QString& path() const { return m_path; }

    /// Each calls `then` only once the file is written. save() asks for a path if there is none.
    void save(Continuation then = {});
    void saveAs(Continuation then = {});
    void saveTo(const QString& path, Continuation then = {});

    /// Calls `then` at once if nothing would be lost. Otherwise it asks, and does so after Discard or once
    /// Save has succeeded. Discarded work stays modified, in case what was to replace it fails to open.
    void confirmThen(Continuation then);

    /// Offers each autosave that a crash left, until one is chosen. `restore` should open its path() and then
    /// call noteOpened() with it.
    void offerAbandoned(std::function<void(AutosavePtr)> restore);

    /// For showing a save's progress, and cancelling it.
    BackgroundTask& task() { return m_saving; }

Q_SIGNALS:
    void modifiedChanged(bool isModified);
    void saved(const QString& path);

    /// A save or an autosave. The work is still open.
    void failed(const QString& message);

private:
    void setModified(bool isModified);
    void finishSave(const QString& path, int work, int changes);
    void autosave();
    void dropAutosave();
    void offer(std::vector<AutosavePtr> autosaves, std::function<void(AutosavePtr)> restore);
    void show(QDialog* dialog);

    QWidget& m_window;
    std::function<Session()> m_capture;
    QString m_name;
    QString m_path;
    bool m_isModified = false;
    bool m_isSaving = false;
    bool m_hasReportedAutosave = false;
    int m_work = 0;    ///< Counts what was opened, so that a late save is not credited to other work.
    int m_changes = 0; ///< Likewise for changes made while it was saved.
    std::vector<Continuation> m_afterSave;
    QPointer<QDialog> m_dialog;
    AutosavePtr m_autosave;
    QTimer m_autosaveTimer;
    BackgroundTask m_autosaving;
    BackgroundTask m_saving;
};

} // namespace camscope
