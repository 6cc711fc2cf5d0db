#include "app/window/viewing/analysis_controller.h"

#include "app/window/actions.h"
#include "app/window/workspace.h"
#include "core/analysis/search/quantities.h"
#include "widgets/common/qt_text.h"
#include "widgets/inspector/inspector.h"
#include "widgets/plots/event_panel.h"
#include "widgets/plots/plot_panel.h"
#include "widgets/plots/scorecard_panel.h"
#include "widgets/timeline/timeline.h"

#include <QAction>
#include <QSettings>

namespace camscope {
namespace {

constexpr const char* plotsKey = "plots/names";

} // namespace

AnalysisController::AnalysisController(Document& document, const Actions& actions, Workspace& workspace)
    : m_document(document), m_workspace(workspace), m_plots(new PlotPanel), m_events(new EventPanel),
      m_scorecard(new ScorecardPanel) {
    workspace.addPanel(m_plots, {"plots", tr("Plots"), tr("Any value over time"), PanelArea::Bottom});
    workspace.addPanel(m_scorecard,
                       {"scorecard", tr("Scorecard"),
                        tr("How well the camera did, before and after the edits (S)"), PanelArea::Bottom});
    workspace.addPanel(m_events,
                       {"events", tr("Events"), tr("What happened when (, and . step through them)")});
    m_plots->addActions({actions.zoomIn, actions.zoomOut, actions.zoomAll});
    connectPlots();

    ViewState* view = &document.view();
    connect(&document.analysis(), &AnalysisScheduler::resultChanged, this, &AnalysisController::showResult);
    connect(&document.active(), &ActiveRun::restarted, this, &AnalysisController::showResult);
    connect(view, &ViewState::restored, this, &AnalysisController::restoreView);
    connect(view, &ViewState::plotsRequested, this, &AnalysisController::showEvidence);
    connect(view, &ViewState::cursorMoved, m_events, &EventPanel::setFrame);
    connect(view, &ViewState::rangeChanged, m_scorecard, &ScorecardPanel::setRange);
    connect(m_scorecard, &ScorecardPanel::frameChosen, view, &ViewState::setCursor);
    connect(m_events, &EventPanel::chosen, view, [view](FrameIndex frame, std::optional<GroupId> owner) {
        view->setCursor(frame);
        if (owner)
            view->select(owner);
    });
    connect(m_events, &EventPanel::rangeChosen, view, &ViewState::setRange);
    connect(&document, &Document::opened, m_events, &EventPanel::clearFilters);
    connect(actions.previousEvent, &QAction::triggered, this, [this] { m_events->chooseNeighbour(false); });
    connect(actions.nextEvent, &QAction::triggered, this, [this] { m_events->chooseNeighbour(true); });
    connect(actions.showScorecard, &QAction::triggered, this, [this] { m_workspace.reveal(m_scorecard); });
    connect(actions.findFrames, &QAction::triggered, this, [this] {
        m_workspace.reveal(m_events);
        m_events->focusSearch();
    });
}

void AnalysisController::connectPlots() {
    const Timeline* timeline = &m_workspace.timeline();
    m_plots->setPlotNames(QSettings().value(plotsKey, m_plots->plotNames()).toStringList());
    connect(m_plots, &PlotPanel::plotsChanged, this,
            [this] { QSettings().setValue(plotsKey, m_plots->plotNames()); });
    connect(timeline, &Timeline::axisChanged, m_plots, &PlotPanel::setAxis);
    connect(m_plots, &PlotPanel::zoomRequested, timeline, &Timeline::zoomAt);
    connect(m_plots, &PlotPanel::scrollRequested, timeline, &Timeline::scrollTo);
    connect(m_plots, &PlotPanel::scrubbed, &m_document.view(), &ViewState::setCursor);
    connect(&m_document.view(), &ViewState::cursorMoved, m_plots, &PlotPanel::setFrame);
    connect(&m_document.view(), &ViewState::storing, this, [this](SavedView& view) {
        for (const QString& name : m_plots->plotNames())
            view.plots.push_back(name.toStdString());
    });
    connect(&m_workspace.inspector(), &Inspector::plotRequested, this, [this](const QString& name) {
        m_plots->addPlot(name);
        m_workspace.reveal(m_plots);
    });
}

void AnalysisController::restoreView(const SavedView& view) {
    QStringList plots;
    for (const std::string& name : view.plots)
        plots << toQt(name);
    m_plots->setPlotNames(plots);
    if (!m_document.run().edits().empty())
        m_workspace.reveal(m_scorecard);
}

void AnalysisController::showEvidence(const std::vector<std::string>& names) {
    QStringList others = m_plots->plotNames();
    for (const QString& old : std::exchange(m_evidence, {}))
        others.removeAll(old);
    QStringList wanted;
    const std::optional<CameraTrack>& a = m_document.analysis().result().a;
    for (const std::string& name : names) {
        if (!a || std::ranges::count(quantityNames(*a->columns()), name) == 0)
            continue;
        wanted << toQt(name);
        if (others.removeAll(wanted.back()) == 0)
            m_evidence << wanted.back();
    }
    m_plots->setPlotNames(wanted + others);
    m_workspace.reveal(m_plots);
}

void AnalysisController::showResult() {
    const AnalysisResult& result = m_document.analysis().result();
    const auto& [a, b] = std::tie(result.a, result.b);
    const CameraTrack* ghost = result.ghost();
    const RecordingPtr columns = a ? a->columns() : nullptr;
    m_plots->setMeasures(result.measures);
    m_plots->setRecordings(columns, b ? b->columns() : nullptr,
                           result.comparison ? result.comparison->rowOffset : 0);
    m_plots->setGhost(ghost != nullptr ? ghost->columns() : nullptr);
    m_events->setRecording(columns);
    m_events->setEvents(result.events);
    m_workspace.timeline().setEvents(result.events);

    if (!a)
        m_scorecard->setSummaries({});
    else if (b && !b->variant.isEmpty())
        m_scorecard->setSummaries({a->title(), a->summary}, {b->title(), b->summary});
    else if (ghost != nullptr)
        m_scorecard->setSummaries({tr("Edited"), a->summary}, {tr("Unedited"), ghost->summary});
    else
        m_scorecard->setSummaries({result.unedited ? tr("Unedited") : tr("Observed"), a->summary});
}

} // namespace camscope
