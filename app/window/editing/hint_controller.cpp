#include "app/window/editing/hint_controller.h"

#include "app/window/workspace.h"
#include "widgets/common/qt_text.h"
#include "widgets/inspector/inspector.h"
#include "widgets/layout/hint_line.h"

namespace camscope {

HintController::HintController(Document& document, const Actions& /*actions*/, Workspace& workspace)
    : m_document(document), m_workspace(workspace), m_job(document.jobs()) {
    connect(&document.analysis(), &AnalysisScheduler::resultChanged, this, &HintController::refresh);
    connect(&document, &Document::opened, this, &HintController::showAdvice);
    connect(&document.undoStack(), &QUndoStack::indexChanged, &m_job, [this] {
        m_job.cancel();
        m_explained = {};
    });
}

void HintController::refresh() {
    const AnalysisResult& result = m_document.analysis().result();
    if (m_document.isDriving() || !result.a)
        return;
    const Contents* earlier = m_document.beforeLastStep();
    const CameraTrack a = m_document.contents().trackA();
    if (earlier == nullptr || earlier->a != m_document.contents().a ||
        newEdits(earlier->trackA().edits, a.edits).empty()) {
        showAdvice();
        return;
    }
    // A guest's earlier runs are gone, but for the unedited one. Its own run ends some time after the edit.
    if (a.isObserved &&
        (!a.unedited || a.unedited == a.recording || m_document.jobs().newestTitled() != nullptr))
        return;
    const EditedRecording before =
        a.isObserved ? EditedRecording{a.unedited} : EditedRecording{a.runnable, earlier->trackA().edits};
    const EditedRecording after{a.runnable, a.edits};
    if (std::exchange(m_explained, {before, after}) == m_explained)
        return;
    m_job.start({}, [=, this](const Job& job) {
        return [=, this, effect = explainEdits(before, after, job.stop)] {
            if (!m_document.isDriving())
                showEffect(effect, newEdits(before.edits, after.edits));
        };
    });
}

void HintController::showAdvice() {
    const auto demo =
        std::ranges::find(m_demos, m_document.contents().a.source->location(), &DemoInfo::location);
    HintLine::Hint hint;
    if (const auto suggested = demo != m_demos.end() ? demo->suggestion : std::nullopt) {
        hint = {tr("Try this"),
                toQt(suggested->text),
                {{tr("Do It for Me"), [this, suggestion = *suggested] { follow(suggestion); }}}};
    } else if (m_document.contents().b) {
        hint = {
            {},
            tr("N goes to the next difference. The buttons over the Lens look through B, or through both.")};
    } else if (const Recording& recording = m_document.recording(); !recording.camera().info().knowsEye) {
        hint.text =
            tr("This log shows no camera. Program runs yours on it, and File → Map Columns finds one in it.");
    } else if (recording.source.program) {
        hint.text = tr("Drag a slider at the right, or save your program, and it runs again. Space plays.");
    } else if (m_document.isEditable() && recording.rig == nullptr) {
        hint.text = tr("Space plays. To try another value, change it in the inspector at the right.");
    } else if (m_document.isEditable()) {
        hint.text = tr("Space plays. To try another value, drag a square handle in the World view, or a "
                       "slider at the right.");
    } else {
        hint.text = tr("Space plays. Click the eye's path or a mark on the timeline to go there, or press . "
                       "for the next event.");
    }
    m_workspace.hint().setHint(hint);
}

void HintController::showEffect(const EditEffect& effect, const EditList& made) {
    if (const auto& fault = m_document.run().fault()) {
        m_workspace.hint().setHint({{},
                                    tr("With this edit, the rig stops on frame %1.")
                                        .arg(m_document.recording().numberOf(fault->frame))});
        return;
    }
    HintLine::Hint hint{{}, toQt(effect.text)};
    if (const auto frame = effect.peakFrame)
        hint.buttons.push_back({tr("Most on Frame %1").arg(m_document.recording().numberOf(*frame)),
                                [this, frame] { m_document.view().setCursor(*frame); }});
    for (const Alternative& alternative : effect.alternatives)
        hint.buttons.push_back({toQt(alternative.label), [=, this] { replace(made, alternative); }});
    m_workspace.hint().setHint(hint);
}

void HintController::follow(const Suggestion& suggestion) {
    const Schema& schema = m_document.recording().schema();
    EditList edits;
    for (const std::string& text : suggestion.edits)
        edits.push_back(parseEdit(schema, text));
    m_document.view().setCursor(suggestion.frame);
    if (!edits.empty())
        m_document.addEdits({edits, tr("Try This")});
    if (const Field* field = schema.find(suggestion.field))
        m_workspace.inspector().showField(field->id);
}

void HintController::replace(const EditList& made, const Alternative& alternative) {
    // The line may be a moment behind an undo.
    if (!m_document.takesEdits() || !newEdits(m_document.run().edits(), made).empty())
        return;
    m_document.changeTuning(toQt(alternative.label), [&](Tuning& tuning) {
        std::erase_if(tuning.current().edits,
                      [&](const ListedEdit& listed) { return std::ranges::count(made, listed.edit) > 0; });
        for (const Edit& edit : alternative.edits)
            tuning.current().add(edit);
    });
}

} // namespace camscope
