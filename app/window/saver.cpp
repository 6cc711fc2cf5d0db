#include "app/window/saver.h"

#include "camscope/base/error.h"
#include "camscope/formats/save.h"
#include "core/formats/session/writer.h"
#include "widgets/common/theme.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>

namespace camscope {
namespace {

QMessageBox* makeQuestion(QWidget& window, const QString& title, const QString& text) {
    auto* box = new QMessageBox(QMessageBox::NoIcon, title, text, QMessageBox::NoButton, &window);
    box->setTextFormat(Qt::PlainText);
    return box;
}

} // namespace

Saver::Saver(QWidget& window, std::function<Session()> capture, std::chrono::milliseconds autosaveDelay)
    : m_window(window), m_capture(std::move(capture)) {
    m_autosaveTimer.setSingleShot(true);
    m_autosaveTimer.setInterval(autosaveDelay);
    connect(&m_autosaveTimer, &QTimer::timeout, this, &Saver::autosave);
    connect(&m_autosaving, &BackgroundTask::failed, this, [this](const QString& message) {
        if (!std::exchange(m_hasReportedAutosave, true))
            Q_EMIT failed(tr("The work cannot be autosaved, so save it yourself. %1").arg(message));
    });

    connect(&m_saving, &BackgroundTask::failed, this, [this](const QString& message) {
        Q_EMIT failed(tr("The work is not saved, but is still open; try Save As. %1").arg(message));
    });
    // Queued, so that those who wait see the outcome, which is told after ended().
    connect(
        &m_saving, &BackgroundTask::ended, this,
        [this] {
            m_isSaving = false;
            for (const Continuation& continuation : std::exchange(m_afterSave, {}))
                continuation();
        },
        Qt::QueuedConnection);
}

Saver::~Saver() {
    delete m_dialog;
}

void Saver::noteOpened(const QString& name, const QString& sessionPath) {
    dropAutosave();
    ++m_work;
    m_name = name;
    m_path = sessionPath.isEmpty() ? QString() : QFileInfo(sessionPath).absoluteFilePath();
    setModified(false);
}

void Saver::noteOpened(AutosavePtr autosave) {
    if (autosave == m_autosave)
        m_autosave.reset();
    noteOpened(autosave->name(), autosave->origin());
    m_autosave = std::move(autosave);
    setModified(true);
}

void Saver::noteChange() {
    // Not restarted, or steady work would put the autosave off for ever.
    if (!m_autosaveTimer.isActive())
        m_autosaveTimer.start();
    noteChangeKeptElsewhere();
}

void Saver::noteChangeKeptElsewhere() {
    ++m_changes;
    setModified(true);
}

void Saver::noteUndone() {
    // A save that is under way is of other work, after which this would differ from the file.
    if (m_isSaving) {
        noteChange();
        return;
    }
    dropAutosave();
    setModified(false);
}

void Saver::takeOver(AutosavePtr autosave) {
    const bool hasMore = m_autosave != nullptr || m_autosaveTimer.isActive();
    dropAutosave();
    m_autosave = std::move(autosave);
    if (hasMore)
        noteChange();
}

void Saver::setModified(bool isModified) {
    if (std::exchange(m_isModified, isModified) != isModified)
        Q_EMIT modifiedChanged(isModified);
}

void Saver::save(Continuation then) {
    if (m_isSaving)
        m_afterSave.emplace_back([this, work = m_work, then = std::move(then)] {
            if (work == m_work)
                save(then);
        });
    else if (m_path.isEmpty())
        saveAs(std::move(then));
    else
        saveTo(m_path, std::move(then));
}

void Saver::saveAs(Continuation then) {
    const QFileInfo source(m_name);
    const QString stem = source.completeBaseName().replace(':', '-');
    auto* dialog = new QFileDialog(&m_window, tr("Save Session"), {}, tr("Sessions (*.camscope)"));
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(toQt(sessionExtension));
    dialog->selectFile(m_path.isEmpty() ? source.dir().absoluteFilePath(stem + toQt(sessionExtension))
                                        : m_path);
    connect(dialog, &QFileDialog::fileSelected, this, [this, then = std::move(then)](const QString& chosen) {
        // The default suffix is not added to "game.v2", and a session must never replace "game.csv".
        const QString path = namesSession(toPath(chosen)) ? chosen : chosen + toQt(sessionExtension);
        if (path != chosen && QFile::exists(path))
            Q_EMIT failed(
                tr("The work is not saved: %1 exists. To replace it, choose it by that name.").arg(path));
        else
            saveTo(path, then);
    });
    show(dialog);
}

void Saver::saveTo(const QString& path, Continuation then) {
    if (m_isSaving) {
        m_afterSave.emplace_back([this, work = m_work, path, then = std::move(then)] {
            if (work == m_work)
                saveTo(path, then);
        });
        return;
    }
    Session session = m_capture();
    if (session.recordings.empty())
        return;
    m_isSaving = true;
    Continuation finish = [this, path, work = m_work, changes = m_changes, then = std::move(then)] {
        finishSave(path, work, changes);
        if (then && work == m_work)
            then();
    };
    m_saving.start(
        tr("Saving %1").arg(QFileInfo(path).fileName()),
        [session = std::move(session), path, finish = std::move(finish)](const Progress& progress) {
            saveSession(session, toPath(path), progress);
            return finish;
        });
}

void Saver::finishSave(const QString& path, int work, int changes) {
    if (work == m_work) {
        m_path = QFileInfo(path).absoluteFilePath();
        m_name = m_path;
        if (changes == m_changes) {
            dropAutosave();
            setModified(false);
        }
    }
    Q_EMIT saved(path);
}

void Saver::confirmThen(Continuation then) {
    const Continuation askAgain = [this, then] { confirmThen(then); };
    if (m_isSaving) {
        m_afterSave.push_back(askAgain);
        return;
    }
    if (!m_isModified) {
        then();
        return;
    }
    QMessageBox* box = makeQuestion(
        m_window, tr("Unsaved Work"),
        tr("Save the work on %1?\nWhat you discard cannot be got back.").arg(QFileInfo(m_name).fileName()));
    QPushButton* saving = box->addButton(QMessageBox::Save);
    saving->setToolTip(tr("Write a session file, and then go on"));
    QPushButton* discarding = box->addButton(QMessageBox::Discard);
    discarding->setText(tr("&Discard"));
    discarding->setToolTip(tr("Go on without the unsaved work"));
    box->addButton(QMessageBox::Cancel)->setToolTip(tr("Go back to the work"));
    box->setDefaultButton(saving);
    connect(box, &QDialog::finished, this, [this, askAgain, then = std::move(then)](int answer) {
        if (answer == QMessageBox::Save) {
            save(askAgain); // More may change while it is written.
        } else if (answer == QMessageBox::Discard) {
            dropAutosave();
            then();
        }
    });
    show(box);
}

void Saver::autosave() {
    // Cancelling the last one instead could starve a long recording of autosaves.
    if (m_autosaving.isBusy()) {
        m_autosaveTimer.start();
        return;
    }
    Session session = m_capture();
    if (session.recordings.empty())
        return;
    try {
        if (!m_autosave)
            m_autosave = Autosave::reserve(m_name, m_path);
    } catch (const Error& error) {
        Q_EMIT m_autosaving.failed(QString::fromUtf8(error.what()));
        return;
    }
    m_autosaving.start({},
                       [this, session = std::move(session), place = m_autosave](const Progress& progress) {
                           saveSession(session, toPath(place->path()), progress);
                           return [this] { m_hasReportedAutosave = false; };
                       });
}

void Saver::dropAutosave() {
    m_autosaveTimer.stop();
    m_autosaving.cancel();
    if (const AutosavePtr old = std::exchange(m_autosave, nullptr))
        old->discard();
}

void Saver::offerAbandoned(std::function<void(AutosavePtr)> restore) {
    offer(Autosave::findAbandoned(), std::move(restore));
}

void Saver::offer(std::vector<AutosavePtr> autosaves, std::function<void(AutosavePtr)> restore) {
    if (autosaves.empty())
        return;
    const AutosavePtr found = autosaves.front();
    autosaves.erase(autosaves.begin());
    QString text = tr("camscope stopped with unsaved work on %1.\nIt was autosaved on %2.")
                       .arg(QFileInfo(found->name()).fileName(),
                            QLocale().toString(found->time(), QLocale::ShortFormat));
    if (!found->origin().isEmpty())
        text += tr("\nIt came from %1.").arg(found->origin());

    QMessageBox* box = makeQuestion(m_window, tr("Restore Work"), text);
    QPushButton* restoring = box->addButton(tr("&Restore"), QMessageBox::AcceptRole);
    restoring->setToolTip(tr("Open the autosaved work"));
    QPushButton* discarding = box->addButton(tr("&Discard"), QMessageBox::DestructiveRole);
    discarding->setToolTip(tr("Delete the autosaved work"));
    box->addButton(tr("&Later"), QMessageBox::RejectRole)->setToolTip(tr("Ask again at the next start"));
    box->setDefaultButton(restoring);
    connect(
        box, &QDialog::finished, this,
        [this, box, restoring, discarding, found, rest = std::move(autosaves), restore = std::move(restore)] {
            if (box->clickedButton() == restoring) {
                restore(found);
                return;
            }
            if (box->clickedButton() == discarding)
                found->discard();
            offer(rest, restore);
        });
    show(box);
}

/// One question at a time: a newer one withdraws the last.
void Saver::show(QDialog* dialog) {
    if (!m_dialog.isNull()) {
        m_dialog->disconnect(this);
        m_dialog->hide();
        m_dialog->deleteLater();
    }
    m_dialog = dialog;
    connect(dialog, &QDialog::finished, dialog, &QObject::deleteLater);
    dialog->open();
}

} // namespace camscope
