#include "app/window/viewing/problem_controller.h"

#include "app/window/actions.h"
#include "app/window/workspace.h"
#include "core/analysis/events/events.h"
#include "core/model/level/contacts.h"
#include "widgets/plots/problem_panel.h"
#include "widgets/timeline/timeline.h"

#include <QAction>

namespace camscope {
namespace {

std::vector<Lane> levelLanes(const RunSummary& summary) {
    if (summary.levels.empty())
        return {};
    const auto laneOf = [&](EventKind kind, const LegendEntry& entry) {
        Lane lane{std::string(nameOf(kind))};
        for (const Event& event : summary.events) {
            if (event.kind == kind)
                lane.spans.push_back({event.frames, {entry}});
        }
        return lane;
    };
    return {laneOf(EventKind::Clipping, contacts::clippingEntry),
            laneOf(EventKind::Occlusion, contacts::occlusionEntry)};
}

} // namespace

ProblemController::ProblemController(Document& document, const Actions& actions, Workspace& workspace)
    : m_document(document), m_workspace(workspace), m_panel(new ProblemPanel) {
    workspace.addPanel(
        m_panel, {"problems", tr("Problems"), tr("What is wrong with the camera, and the usual remedy")});
    connect(&document.analysis(), &AnalysisScheduler::resultChanged, this, &ProblemController::showResult);
    connect(&document.active(), &ActiveRun::restarted, this, [this](Opening opening) {
        m_isFirstResult = m_isFirstResult || opening == Opening::Fresh;
        showResult();
    });
    connect(m_panel, &ProblemPanel::chosen, this, &ProblemController::showEvidence);
    connect(m_panel, &ProblemPanel::placementRequested, actions.placeLevel, &QAction::trigger);
}

void ProblemController::showResult() {
    const AnalysisResult& result = m_document.analysis().result();
    if (!result.a) {
        m_panel->setProblems({}, nullptr, false);
        m_panel->setHints({});
        m_workspace.timeline().setExtraLanes({}, "level");
        return;
    }
    const RunSummary& summary = *result.a->summary;
    EventList problems = problemsAmong(summary.events);
    m_workspace.setTitle(m_panel,
                         problems.empty() ? tr("Problems") : tr("Problems (%1)").arg(problems.size()));

    // Whoever opens a log alone, or adds a level, has come for this list.
    const bool hasNewLevels = std::exchange(m_levels, summary.levels) != summary.levels;
    const bool isNewLog =
        std::exchange(m_isFirstResult, false) && !result.b && summary.recording->rig == nullptr;
    if ((isNewLog || hasNewLevels) && !(problems.empty() && summary.hints.empty()))
        m_workspace.reveal(m_panel);
    m_panel->setProblems(std::move(problems), summary.recording.get(), !summary.levels.empty());
    m_panel->setHints(summary.hints);
    m_workspace.timeline().setExtraLanes(levelLanes(summary), "level");
    if (hasNewLevels)
        m_workspace.fit();
}

void ProblemController::showEvidence(const Event& problem) {
    const Finding& finding = *problem.finding;
    m_document.view().setCursor(finding.worst);
    if (finding.plots.empty())
        return;
    // Near enough to tell the frames apart, or to see a whole swing.
    const bool isSlow = problem.kind == EventKind::Spin || problem.kind == EventKind::Ringing;
    const auto reach = static_cast<FrameIndex>(
        std::clamp(m_document.run().timebase().rate() * (isSlow ? 2 : 0.3), 30.0, 2000.0));
    m_workspace.timeline().zoomTo({std::max(finding.worst - reach, 0),
                                   std::min(finding.worst + reach, m_document.recording().frameCount - 1)});
    Q_EMIT m_document.view().plotsRequested(finding.plots);
}

} // namespace camscope
