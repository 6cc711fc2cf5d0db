#include "app/sources/emulating.h"

#include "app/document/files.h"
#include "app/window/actions.h"
#include "app/window/comparing.h"
#include "app/window/workspace.h"
#include "core/model/edit/bake.h"
#include "widgets/code/memory_panel.h"
#include "widgets/code/writer_panel.h"
#include "widgets/common/theme.h"
#include "widgets/compare/compare_panel.h"
#include "widgets/dialogs/emulate_dialog.h"
#include "widgets/inspector/inspector.h"

#include <QAction>
#include <QFile>
#include <QScopedValueRollback>
#include <QTabWidget>

namespace camscope {

Emulating::Emulating(const WindowParts& parts)
    : m_parts(parts), m_writer(new WriterPanel), m_memory(new MemoryPanel), m_worker(*m_writer, *m_memory) {
    QTabWidget& notes = parts.workspace.notes();
    QTabWidget& bottomTabs = parts.workspace.bottomTabs();
    notes.setTabToolTip(notes.insertTab(2, m_writer, tr("Writer")),
                        tr("The guest's instruction that last wrote the chosen field"));
    bottomTabs.setTabToolTip(bottomTabs.addTab(m_memory, tr("Memory")),
                             tr("The guest's memory on this frame"));
    showPanels(false);

    connect(parts.actions.emulate, &QAction::triggered, this, &Emulating::ask);
    connect(&parts.files, &Files::opened, this, &Emulating::arrive);
    connect(&parts.files, &Files::secondOpened, this, &Emulating::close);
    connect(&parts.files, &Files::reloaded, this, &Emulating::run);
    connect(&parts.files, &Files::grew, this, &Emulating::run);
    connect(&parts.document, &Document::opened, this, [this](Document::Opening opening) {
        // Showing a guest that has no rig, or going back to its inputs, is fresh too.
        if (opening == Document::Opening::Fresh && !m_parts.comparing.showsFile())
            close();
    });
    connect(&parts.document, &Document::workChanged, this, &Emulating::followEdits);
    connectWorker();
}

void Emulating::connectWorker() {
    connect(&m_parts.document, &Document::cursorMoved, &m_worker, &GuestWorker::setCursor);
    connect(&m_parts.inspector, &Inspector::fieldChosen, this, [this](const QString& name) {
        if (!m_guest)
            return;
        m_worker.setField(name.toStdString());
        m_parts.workspace.reveal(m_writer);
        if (!std::exchange(m_hasMadeRoom, true))
            m_parts.workspace.makeRoomForNotes();
    });
    connect(&m_worker, &GuestWorker::recorded, this, &Emulating::show);
    connect(&m_worker, &GuestWorker::finished, this, &Emulating::stopped);
    connect(&m_worker, &GuestWorker::frameChosen, &m_parts.document, &Document::setCursor);
    connect(&m_worker, &GuestWorker::fieldChosen, this, [this](const QString& name) {
        if (const Field* field = m_parts.document.run().rig().schema().find(name.toStdString()))
            m_parts.inspector.showField(field->id);
    });
}

void Emulating::ask() {
    const Document& document = m_parts.document;
    auto* dialog = new EmulateDialog(document.isOpen() ? toQt(document.recording().source.name) : QString(),
                                     &m_parts.window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    if (m_lastGuest)
        dialog->chooseProfile(toQt(m_lastGuest->profile->location), m_lastGuest->files);
    connect(dialog, &QDialog::accepted, this, [this, dialog] {
        if (dialog->inputs().isEmpty()) {
            start(dialog->profile(), dialog->files());
            return;
        }
        m_awaitingInputs = {dialog->profile(), dialog->files()};
        FileArguments arguments;
        arguments.file = m_awaitedInputs = toPath(dialog->inputs());
        m_parts.files.open(arguments);
    });
    dialog->open();
}

void Emulating::arrive(const Arrival& arrival) {
    close();
    const std::optional<Guest> awaiting = std::exchange(m_awaitingInputs, std::nullopt);
    if (awaiting && m_parts.files.list().front().location == m_awaitedInputs)
        start(awaiting->profile, awaiting->files);
    else if (arrival.guest)
        start(arrival.guest, {});
}

void Emulating::start(ProfilePtr profile, RoleFiles files) {
    // From one guest to the next, the inputs are still the first file's.
    const OpenFile inputs = m_isOnShow ? m_parts.files.list().front() : m_parts.comparing.firstFile();
    close();
    m_parts.files.setList({inputs});
    m_parts.files.waiveMapping();
    m_parts.comparing.compareAs({inputs}, {});
    m_guest = {std::move(profile), std::move(files)};
    m_lastGuest = m_guest;
    m_edits = m_parts.document.run().edits();
    run();
}

void Emulating::run() {
    if (!m_guest)
        return;
    RecordingPtr inputs = m_parts.files.list().front().whole;
    if (m_guest->profile->rig != inputs->rig) {
        // It will have fields of its own, and knows the inputs only by name.
        if (!m_isOnShow && !m_edits.empty())
            inputs = std::make_shared<const Recording>(bakeEdits(*inputs, m_edits));
        m_edits.clear();
    }
    m_guestRig = m_guest->profile->rig;
    m_worker.start(m_guest->profile, m_guest->files, inputs, m_edits);
    m_worker.setCursor(m_parts.document.cursor());
}

void Emulating::followEdits() {
    const Document& document = m_parts.document;
    if (!m_guest || &document.run().rig() != m_guestRig || !document.hearsEdits())
        return;
    m_edits = document.run().edits();
    m_worker.setEdits(m_edits);
}

void Emulating::show(const RecordingPtr& recording) {
    m_guestRig = recording->rig;
    const OpenFile inputs = m_parts.files.list().front();
    m_parts.files.setList({inputs, OpenFile::ofObserved(recording)});
    if (std::exchange(m_isOnShow, true)) {
        m_parts.comparing.reload(m_parts.files.list());
        return;
    }
    const SideChoice rig{0, false};
    const SideChoice guest{1, true};
    const bool sharesRig = recording->rig == inputs.whole->rig;
    const std::string tolerance = toleranceText(recording->tolerance).toStdString();
    m_parts.comparing.compareAs(m_parts.files.list(), sharesRig
                                                          ? SavedComparison{rig, guest, tolerance, {}, {}}
                                                          : SavedComparison{guest, {}, {}, {}, {}});
    m_parts.document.setEditRoute(Document::EditRoute::Guest);
    showPanels(true);
    m_parts.workspace.reveal(m_memory);
}

void Emulating::showPanels(bool shown) {
    QTabWidget& notes = m_parts.workspace.notes();
    QTabWidget& bottomTabs = m_parts.workspace.bottomTabs();
    notes.setTabVisible(notes.indexOf(m_writer), shown);
    bottomTabs.setTabVisible(bottomTabs.indexOf(m_memory), shown);
}

void Emulating::close() {
    if (!std::exchange(m_guest, std::nullopt))
        return;
    m_isOnShow = false;
    m_worker.close();
    showPanels(false);
    m_parts.document.setEditRoute(Document::EditRoute::Rig);
    Q_EMIT stopped({});
}

} // namespace camscope
