#include "app/window/editing/fit_controller.h"

#include "app/window/actions.h"
#include "widgets/dialogs/fit_dialog.h"

#include <QAction>

namespace camscope {

FitController::FitController(Document& document, const Actions& actions, QWidget& window)
    : m_document(document), m_actions(actions), m_window(window), m_job(document.jobs()) {
    connect(actions.fit, &QAction::triggered, this, &FitController::ask);
    // The dialog is modal, but a reload, a guest or a game can still put another source in A's place.
    connect(&document, &Document::changed, this, [this] {
        if (!m_dialog.isNull() && m_document.contents().a.source != m_fitted)
            m_dialog->reject();
    });
}

void FitController::ask() {
    m_fitted = m_document.contents().a.source;
    const CameraTrack a = m_document.contents().trackA();
    const CameraTrack& rig = m_fitted->track(false);
    const AnalysisResult& result = m_document.analysis().result();
    FitProblem problem{rig.runnable, m_document.tuning().current().active(), a.recording};
    problem.frames = m_document.view().range().value_or(FrameRange());
    // With the file's own camera as A and its rig as B, it is still the file that is to be reproduced.
    if (result.b && result.comparison && !(a.isObserved && result.b->runnable == rig.runnable)) {
        problem.target = result.b->columns();
        const Alignment alignment = result.comparison->alignment;
        if (alignment == Alignment::Given || alignment == Alignment::Found)
            problem.offset = numberOffsetOf(*result.comparison);
    }
    problem.rerun = m_fitted->rerunner();
    if (problem.rerun) {
        Recording inputs = *problem.inputs;
        inputs.script.clear();
        problem.inputs = std::make_shared<const Recording>(std::move(inputs));
        if (!result.b || !result.comparison)
            problem.target = std::make_shared<const Recording>();
    } else if (rig.isObserved) {
        Q_EMIT m_document.problemReported(
            tr("Camera A has no rig, so it has no parameters to fit. Choose a trace or "
               "a replay as A, and this camera as B."));
        return;
    }
    if (!hasCameraToFit(*problem.inputs, *problem.target)) {
        Q_EMIT m_document.problemReported(
            tr("There is no recorded camera to fit to. Open a trace that has state "
               "columns, or choose one with File → Compare With."));
        return;
    }
    m_dialog = new FitDialog(std::move(problem), &m_window);
    m_dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(m_dialog, &FitDialog::fitRequested, this, &FitController::start);
    connect(m_dialog, &FitDialog::cancelRequested, &m_job, &JobSlot::cancel);
    connect(m_dialog, &FitDialog::editsRequested, this, &FitController::apply);
    connect(&m_job, &JobSlot::progressed, m_dialog, &FitDialog::showProgress);
    m_dialog->open();
}

void FitController::start(const FitProblem& problem) {
    m_job.start(
        {},
        [this, problem](const Job& job) {
            return [this, result = fit(problem, job.progress)] {
                if (!m_dialog.isNull())
                    m_dialog->showResult(result);
            };
        },
        [this](const QString& message) {
            if (!m_dialog.isNull())
                m_dialog->showFailure(message);
        });
}

void FitController::apply(const EditRequest& request) {
    m_document.change(request.label, [&](Contents& contents) {
        // The edits act on the rig, so that is what is shown.
        const TrackId rig{contents.a.source, false};
        if (contents.b && Contents::exact(*contents.b) == rig)
            contents.b = contents.a;
        contents.a = Contents::exact(rig);
        for (const Edit& edit : request.edits)
            contents.tuningOf(rig.source).current().add(edit);
    });
    m_actions.showEdits->trigger();
}

} // namespace camscope
