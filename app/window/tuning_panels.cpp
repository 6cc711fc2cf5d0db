#include "app/window/tuning_panels.h"

#include "app/window/actions.h"
#include "app/window/comparing.h"
#include "app/window/workspace.h"
#include "widgets/timeline/timeline.h"

#include <QAction>
#include <QTabWidget>

namespace camscope {

TuningPanels::TuningPanels(QWidget& window, Document& document, const Actions& actions, Workspace& workspace,
                           Comparing& comparing)
    : m_document(document), m_comparing(comparing), m_edits(document, actions, workspace.timeline()),
      m_bookmarks(document, actions, workspace.timeline()), m_fitting(&window) {
    QTabWidget& notes = workspace.notes();
    notes.setTabToolTip(notes.addTab(m_edits.panel(), tr("Edits")), tr("Every edit, and the variants (E)"));
    notes.setTabToolTip(notes.addTab(m_bookmarks.panel(), tr("Bookmarks")),
                        tr("Frames with your notes (B adds one)"));

    const auto showEdits = [this, &workspace] { workspace.reveal(m_edits.panel()); };
    connect(actions.showEdits, &QAction::triggered, this, [this, showEdits] {
        showEdits();
        m_edits.panel()->setFocus();
    });
    connect(&workspace.timeline(), &Timeline::editChosen, this, showEdits);
    connect(&document, &Document::workChanged, this, [this, showEdits, &workspace] {
        // The first edit brings up the list, unless the user has turned to some other tab.
        const bool hadEdits = std::exchange(m_hasEdits, m_document.work().tuning != Tuning());
        if (m_hasEdits && !hadEdits && workspace.notes().currentIndex() == 0)
            showEdits();
    });
    connect(&document, &Document::opened, this, [this](Document::Opening opening) {
        m_hasEdits = m_hasEdits && opening == Document::Opening::InPlace;
    });
    connect(&m_bookmarks, &Bookmarking::panelNeeded, this,
            [this, &workspace] { workspace.reveal(m_bookmarks.panel()); });
    connect(&m_edits, &EditListing::comparisonRequested, this, [&comparing, &actions](std::size_t variant) {
        comparing.compareWithVariant(variant);
        actions.showScorecard->trigger();
    });
    connect(&m_edits, &EditListing::noted, this, &TuningPanels::noted);
    connect(&m_edits, &EditListing::refused, this,
            [this](const QString& reason) { Q_EMIT refused(tr("%1. Nothing was changed.").arg(reason)); });

    connect(actions.fit, &QAction::triggered, this, &TuningPanels::askForFit);
    connect(&document, &Document::opened, &m_fitting, [this](Document::Opening opening) {
        if (opening == Document::Opening::Fresh)
            m_fitting.close();
    });
    connect(&m_fitting, &Fitting::editsRequested, this, [this, showEdits](const EditRequest& request) {
        m_comparing.showRig();
        m_document.addEdits(request);
        showEdits();
    });
}

void TuningPanels::askForFit() {
    const Side first = m_comparing.firstSide();
    const Findings& findings = m_comparing.findings();
    FitProblem problem{m_comparing.rigSide().runnable, m_document.work().tuning.current().active(),
                       first.source};
    problem.frames = m_document.range().value_or(FrameRange());
    if (findings.second && findings.comparison) {
        problem.target = findings.second->columns();
        const Alignment alignment = findings.comparison->alignment;
        if (alignment == Alignment::Given || alignment == Alignment::Found)
            problem.offset = numberOffsetOf(*findings.comparison);
    }
    // With the file's own camera as A and its rig as B, it is still the file that is to be reproduced.
    if (first.isObserved() && findings.second && findings.second->candidate.side.runnable == problem.inputs) {
        problem.target = first.source;
        problem.offset.reset();
    }
    if (problem.inputs->source.isObserved())
        Q_EMIT refused(tr("A log that names no rig has no parameters to fit. Open a trace or a replay, and "
                          "compare it with this log."));
    else if (!hasCameraToFit(*problem.inputs, *problem.target))
        Q_EMIT refused(tr("There is no recorded camera to fit to. Open a trace that has state columns, or "
                          "choose one with File → Compare With."));
    else
        m_fitting.open(std::move(problem));
}

} // namespace camscope
