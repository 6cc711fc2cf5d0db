#include "app/window/files/session_controller.h"

#include "app/window/actions.h"
#include "app/window/files/recent_files.h"
#include "camscope/formats/save.h"
#include "core/formats/demo.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/theme.h"

#include <QFileDialog>
#include <QLineEdit>
#include <QMenu>
#include <QMessageBox>
#include <QPushButton>

namespace camscope {
namespace {

/// A box hands its text to the document when it loses the keyboard, which a shortcut does not make it do.
void commitTyping(QWidget& window) {
    if (const QPointer box = qobject_cast<QLineEdit*>(window.focusWidget())) {
        box->clearFocus();
        if (!box.isNull() && box->isVisible())
            box->setFocus();
    }
}

/// Adds a button that does `action` once the box has closed.
QPushButton* addAnswer(QMessageBox* box, QMessageBox::ButtonRole role, const QString& text,
                       const QString& toolTip, const Continuation& action = {}) {
    QPushButton* button = box->addButton(text, role);
    button->setToolTip(toolTip);
    QObject::connect(box, &QDialog::finished, box, [=] {
        if (box->clickedButton() == button && action)
            action();
    });
    return button;
}

} // namespace

SessionController::SessionController(Document& document, const Actions& actions, QWidget& window,
                                     SessionStore& store)
    : m_document(document), m_window(window), m_store(store), m_opening(document.jobs()) {
    for (const DemoInfo& demo : allDemos()) {
        actions.demos->addAction(toQt(demo.title), this, [this, demo] { open({demo.location}); })
            ->setToolTip(theme::plainToolTip(toQt(demo.watch)));
    }
    connect(actions.open, &QAction::triggered, this, &SessionController::browse);
    connect(actions.recent, &QMenu::aboutToShow, this, [this, &actions] { fillRecentMenu(actions); });
    connect(actions.save, &QAction::triggered, this, [this] { save(); });
    connect(actions.saveAs, &QAction::triggered, this, [this] { saveAs(); });
    connect(&document.undoStack(), &QUndoStack::indexChanged, this, [this] { ++m_steps; });
    connect(&document, &Document::changed, this, &SessionController::showTitle);
    connect(&document, &Document::modifiedChanged, this, &SessionController::showTitle);
    connect(&store, &SessionStore::saved, this, [this](const QString& path) {
        recent_files::add(path);
        showTitle();
        Q_EMIT m_document.problemReported({});
        Q_EMIT m_document.noted(tr("Saved %1").arg(QFileInfo(path).fileName()));
    });
}

SessionController::~SessionController() {
    delete m_dialog;
}

void SessionController::fillRecentMenu(const Actions& actions) {
    QMenu& menu = *actions.recent;
    menu.clear();
    const QStringList paths = recent_files::list();
    for (const QString& path : paths)
        menu.addAction(QString(path).replace('&', "&&"), this, [this, path] { open({path.toStdString()}); });
    menu.addSeparator();
    menu.addAction(tr("Clear This List"), &recent_files::clear)->setEnabled(!paths.isEmpty());
}

void SessionController::showTitle() {
    if (!m_document.isOpen())
        return;
    const QString& path = m_document.file().path;
    QString name = path.isEmpty() ? toQt(m_document.recording().source.name) : QFileInfo(path).fileName();
    m_window.setWindowTitle(name.replace("[*]", "[*][*]") + "[*] – camscope");
    m_window.setWindowModified(m_document.isModified());
}

void SessionController::browse() {
    if (const QString path = recent_files::browse(&m_window, tr("Open")); !path.isEmpty())
        open({path.toStdString()});
}

void SessionController::open(const OpenRequest& request, const Continuation& then) {
    if (m_diversion && request.other.empty() && m_diversion(toQt(request.file)))
        return;
    const auto replaceDocument = [=, this](const LoadedFiles& files) {
        for (const std::string& location : {request.file, request.other})
            recent_files::add(toQt(location));
        files.openIn(m_document);
        if (then)
            then();
    };
    confirmThen([=, this] {
        m_opening.start(tr("Opening"), [=, this, steps = m_steps](const Job& job) {
            return [=, this, files = LoadedFiles(request, job.progress)] {
                if (steps == m_steps && !m_document.isDriving())
                    replaceDocument(files);
                else
                    confirmThen([=] { replaceDocument(files); });
            };
        });
    });
}

void SessionController::save(const Continuation& then) {
    commitTyping(m_window);
    m_store.whenIdle([=, this] {
        if (m_document.file().path.isEmpty())
            saveAs(then);
        else if (m_store.hasConflict())
            askAboutConflict(then);
        else
            m_store.saveTo(m_document.file().path, then);
    });
}

void SessionController::saveAs(const Continuation& then) {
    commitTyping(m_window);
    const QFileInfo source(m_store.name());
    const QString stem = source.completeBaseName().replace(':', '-');
    auto* dialog = new QFileDialog(&m_window, tr("Save Session"), {}, tr("Sessions (*.camscope)"));
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(toQt(sessionExtension));
    dialog->selectFile(source.dir().absoluteFilePath(stem + toQt(sessionExtension)));
    connect(dialog, &QFileDialog::fileSelected, this, [this, then](const QString& chosen) {
        // The default suffix is not added to "game.v2", and a session must never replace "game.csv".
        const QString path = namesSession(chosen.toStdString()) ? chosen : chosen + toQt(sessionExtension);
        if (path != chosen && QFile::exists(path))
            Q_EMIT m_document.problemReported(
                tr("The work is not saved: %1 exists. To replace it, choose it by that name.").arg(path));
        else
            m_store.saveTo(path, then);
    });
    show(dialog);
}

void SessionController::askAboutConflict(const Continuation& then) {
    const QString path = m_document.file().path;
    QMessageBox* box =
        makeQuestion(tr("Changed on Disk"), tr("Another window or program has saved %1 in the meantime.\n"
                                               "Replacing it would erase what that one saved.")
                                                .arg(QFileInfo(path).fileName()));
    box->setDefaultButton(addAnswer(box, QMessageBox::AcceptRole, tr("Save &As…"),
                                    tr("Keep both, under different names"), [=, this] { saveAs(then); }));
    addAnswer(box, QMessageBox::DestructiveRole, tr("&Replace"), tr("Keep only this window's work"),
              [=, this] { m_store.saveTo(path, then); });
    addAnswer(box, QMessageBox::RejectRole, tr("Cancel"), tr("Go back to the work"));
    show(box);
}

void SessionController::confirmThen(const Continuation& then) {
    commitTyping(m_window);
    m_store.whenIdle([=, this] {
        m_document.flush();
        m_store.checkFile();
        if (m_document.isModified())
            askToSave(then);
        else
            then();
    });
}

void SessionController::askToSave(const Continuation& then) {
    // More may be done while the file is written. A game's newest frames do not count, or this would never
    // end.
    const auto afterSave = [=, this, steps = m_steps] {
        if (steps == m_steps && !m_document.isDriving())
            then();
        else
            confirmThen(then);
    };
    QMessageBox* box =
        makeQuestion(tr("Unsaved Work"), tr("Save the work on %1?\nWhat you discard cannot be got back.")
                                             .arg(QFileInfo(m_store.name()).fileName()));
    box->setDefaultButton(addAnswer(box, QMessageBox::AcceptRole, tr("&Save"),
                                    tr("Write a session file, and then go on"),
                                    [=, this] { save(afterSave); }));
    addAnswer(box, QMessageBox::DestructiveRole, tr("&Discard"), tr("Go on without the unsaved work"),
              [=, this] {
                  m_store.discard();
                  then();
              });
    addAnswer(box, QMessageBox::RejectRole, tr("Cancel"), tr("Go back to the work"));
    show(box);
}

void SessionController::offer(std::vector<AutosavePtr> autosaves) {
    if (autosaves.empty())
        return;
    const AutosavePtr found = autosaves.front();
    autosaves.erase(autosaves.begin());
    QString text = tr("camscope stopped with unsaved work on %1.\nIt was autosaved on %2.")
                       .arg(QFileInfo(found->name()).fileName(),
                            QLocale().toString(found->time(), QLocale::ShortFormat));
    if (!found->origin().path.isEmpty())
        text += tr("\nIt came from %1.").arg(found->origin().path);

    QMessageBox* box = makeQuestion(tr("Restore Work"), text);
    box->setDefaultButton(
        addAnswer(box, QMessageBox::AcceptRole, tr("&Restore"), tr("Open the autosaved work"), [=, this] {
            open({found->path().toStdString()}, [=, this] {
                m_store.adopt(found);
                showTitle();
            });
        }));
    addAnswer(box, QMessageBox::DestructiveRole, tr("&Discard"), tr("Delete the autosaved work"), [=, this] {
        found->discard();
        offer(autosaves);
    });
    addAnswer(box, QMessageBox::RejectRole, tr("&Later"), tr("Ask again at the next start"),
              [=, this] { offer(autosaves); });
    show(box);
}

QMessageBox* SessionController::makeQuestion(const QString& title, const QString& text) {
    auto* box = new QMessageBox(QMessageBox::NoIcon, title, text, QMessageBox::NoButton, &m_window);
    box->setTextFormat(Qt::PlainText);
    return box;
}

/// One question at a time: a newer one withdraws the last.
void SessionController::show(QDialog* dialog) {
    if (!m_dialog.isNull()) {
        m_dialog->hide();
        m_dialog->deleteLater();
    }
    m_dialog = dialog;
    connect(dialog, &QDialog::finished, dialog, &QObject::deleteLater);
    dialog->open();
}

} // namespace camscope
