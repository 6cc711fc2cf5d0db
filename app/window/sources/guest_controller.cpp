#include "app/window/sources/guest_controller.h"

#include "app/sources/opening.h"
#include "app/window/actions.h"
#include "app/window/workspace.h"
#include "widgets/code/code_panel.h"
#include "widgets/code/memory_panel.h"
#include "widgets/common/banner.h"
#include "widgets/common/qt_text.h"
#include "widgets/compare/explanation_panel.h"
#include "widgets/dialogs/emulate_dialog.h"
#include "widgets/inspector/inspector.h"

#include <QAction>

namespace camscope {
namespace {

FrameIndex nearestRow(const Recording& recording, std::int64_t number) {
    return static_cast<FrameIndex>(
        (std::clamp(number, recording.firstNumber, recording.lastNumber()) - recording.firstNumber) /
        recording.frameStep);
}

} // namespace

GuestController::GuestController(Document& document, const Actions& actions, Workspace& workspace,
                                 Banner& banner)
    : m_document(document), m_workspace(workspace), m_banner(banner), m_code(new CodePanel),
      m_memory(new MemoryPanel), m_inspector(*m_code, *m_memory), m_readingInputs(document.jobs()) {
    workspace.addPanel(m_code, {"code", tr("Code"), tr("The guest's instructions on this frame")});
    workspace.addPanel(m_memory,
                       {"memory", tr("Memory"), tr("The guest's memory on this frame"), PanelArea::Bottom});
    followDocument();

    connect(actions.emulate, &QAction::triggered, this, &GuestController::ask);
    connect(&document, &Document::changed, this, &GuestController::followDocument);
    connect(&document, &Document::opened, &m_readingInputs, &JobSlot::cancel);
    connect(&document.view(), &ViewState::cursorMoved, this, &GuestController::followCursor);
    connect(&document.analysis(), &AnalysisScheduler::resultChanged, this, &GuestController::followCursor);
    connect(&workspace.inspector(), &Inspector::fieldChosen, this, [this](const QString& name) {
        if (m_inspector.guest() == nullptr)
            return;
        m_inspector.setField(name.toStdString());
        m_workspace.reveal(m_code);
    });
    connect(&m_inspector, &GuestInspector::fieldChosen, this, [this](const QString& name) {
        if (const Field* field = m_document.run().camera().schema().find(name.toStdString()))
            m_workspace.inspector().showField(field->id);
    });
    connect(&m_inspector, &GuestInspector::callsTraced, &workspace.explanation(),
            &ExplanationPanel::setGuestCalls);
    connect(m_code, &CodePanel::frameChosen, this, [this](qint64 number) {
        m_document.view().setCursor(nearestRow(m_document.recording(), number - numberOffset()));
    });
}

void GuestController::ask() {
    auto* dialog = new EmulateDialog(
        m_document.isOpen() ? toQt(m_document.recording().source.name) : QString(), m_workspace.window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    if (m_profile)
        dialog->chooseProfile(toQt(m_profile->location), m_files);
    connect(dialog, &QDialog::accepted, this, [this, dialog] {
        m_profile = dialog->profile();
        m_files = dialog->files();
        start(dialog->inputs().toStdString());
    });
    dialog->open();
}

void GuestController::start(const std::string& inputs) {
    const Contents& contents = m_document.contents();
    const auto runOn = [this, profile = m_profile, files = m_files](const Source* source) {
        if (m_document.contents().has(source))
            EmulatedSource::addTo(m_document, profile, files, m_document.contents().entryOf(source).source);
    };
    const auto open = std::ranges::find(contents.sources, inputs,
                                        [](const SourceEntry& entry) { return entry.source->location(); });
    if (inputs.empty()) {
        // From one guest to the next, the inputs stay the same.
        const Source* a = contents.a.source;
        runOn(a->reruns() && contents.has(a->origin()) ? a->origin() : a);
    } else if (open != contents.sources.end()) {
        runOn(open->source.get());
    } else {
        m_readingInputs.start(tr("Opening"), [=, this](const Job& job) {
            FileReading file = FileReading::of(inputs, {}, job.progress);
            file.needsMapping = false; // Inputs need no camera.
            return [=, this] { runOn(addFile(m_document, file).get()); };
        });
    }
}

void GuestController::followDocument() {
    // The panels are for A if that is a guest, or else B, or else the newest.
    const Contents& contents = m_document.contents();
    EmulatedSource* shown = nullptr;
    QStringList problems;
    for (const SourceEntry& entry : contents.sources) {
        if (auto* guest = qobject_cast<EmulatedSource*>(entry.source.get())) {
            shown = guest;
            problems << guest->problem();
        }
    }
    for (Source* side : {contents.b ? contents.b->source : nullptr, contents.a.source})
        shown = qobject_cast<EmulatedSource*>(side) != nullptr ? static_cast<EmulatedSource*>(side) : shown;

    problems.removeAll(QString());
    if (std::exchange(m_problems, problems.join('\n')) != m_problems)
        m_banner.showMessage(m_problems);
    m_workspace.setOffered(m_code, shown != nullptr);
    m_workspace.setOffered(m_memory, shown != nullptr);
    if (shown != m_inspector.guest())
        m_inspector.setGuest(shown);
    m_inspector.setWantsCalls(shown != nullptr && shown == contents.a.source &&
                              shown->profile()->rig == nullptr);
    followCursor();
}

std::int64_t GuestController::numberOffset() const {
    const auto& b = m_document.contents().b;
    const auto& comparison = m_document.analysis().result().comparison;
    return b && b->source == m_inspector.guest() && comparison ? numberOffsetOf(*comparison) : 0;
}

void GuestController::followCursor() {
    if (const Source* guest = m_inspector.guest())
        m_inspector.setFrame(
            nearestRow(*guest->recording(),
                       m_document.recording().numberOf(m_document.view().cursor()) + numberOffset()));
}

} // namespace camscope
