#pragma once

#include "app/document/session_store.h"
#include "app/sources/opening.h"

#include <QPointer>

class QDialog;
class QMessageBox;

namespace camscope {

struct Actions;

/// Opens and saves the document. It is the one place that asks before work would be lost.
/// Its dialogs run no event loop of their own, so whatever depends on an answer is passed as a continuation.
class SessionController : public QObject {
    Q_OBJECT

public:
    /// Dialogs go over `window`, which is given the document's title.
    SessionController(Document& document, const Actions& actions, QWidget& window, SessionStore& store);
    ~SessionController() override;

    /// Replaces the document once the files are read. If that fails, the document stays as it was.
    void open(const OpenRequest& request, const Continuation& then = {});
    void browse();

    /// From now on, open() first offers its path to `takes`, for what is no document: a disc, a folder.
    void divert(std::function<bool(const QString&)> takes) { m_diversion = std::move(takes); }

    /// Each calls `then` only once the file is written. save() asks for a path if there is none.
    void save(const Continuation& then = {});
    void saveAs(const Continuation& then = {});

    /// Calls `then` at once if nothing would be lost. Otherwise it asks, and does so after Discard or once
    /// Save has succeeded. Discarded work stays modified, in case what was to replace it fails to open.
    void confirmThen(const Continuation& then);

    /// Offers each autosave that a crash left, until one is chosen.
    void offerAbandoned() { offer(Autosave::findAbandoned()); }

private:
    void fillRecentMenu(const Actions& actions);
    void showTitle();
    void askToSave(const Continuation& then);
    void askAboutConflict(const Continuation& then);
    void offer(std::vector<AutosavePtr> autosaves);
    QMessageBox* makeQuestion(const QString& title, const QString& text);
    void show(QDialog* dialog);

    Document& m_document;
    QWidget& m_window;
    SessionStore& m_store;
    QPointer<QDialog> m_dialog;
    std::function<bool(const QString&)> m_diversion;
    int m_steps = 0; ///< Counts undo steps, to tell whether any came while a file was read or written.
    JobSlot m_opening;
};

} // namespace camscope
