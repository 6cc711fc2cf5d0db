#include "app/window/analysis_panels.h"

#include "app/document/document.h"
#include "app/window/actions.h"
#include "app/window/comparing.h"
#include "app/window/workspace.h"
#include "widgets/compare/compare_panel.h"
#include "widgets/compare/explanation_panel.h"
#include "widgets/inspector/inspector.h"
#include "widgets/plots/event_panel.h"
#include "widgets/plots/plot_panel.h"
#include "widgets/plots/scorecard_panel.h"
#include "widgets/timeline/timeline.h"

#include <QAction>
#include <QSettings>
#include <QTabWidget>

namespace camscope {
namespace {

constexpr const char* plotsKey = "plots/names";

constexpr LegendEntry matching{"A matches B", hue::green};
constexpr LegendEntry differing{"A differs from B", hue::vermilion};
constexpr LegendEntry notCompared{"Not compared", hue::grey, true};

Lane matchLane(const Comparison& comparison) {
    Lane lane{.title = "Match"};
    for (const auto& [ranges, legendEntry] :
         {std::pair(&comparison.matching, matching), std::pair(&comparison.differing, differing),
          std::pair(&comparison.gaps, notCompared), std::pair(&comparison.rowsOnlyInA, notCompared)}) {
        for (const FrameRange range : *ranges)
            lane.spans.push_back({range, {legendEntry}});
    }
    std::ranges::sort(lane.spans, {}, [](const LaneSpan& span) { return span.frames.first; });
    return lane;
}

} // namespace

AnalysisPanels::AnalysisPanels(Document& document, const Actions& actions, Workspace& workspace,
                               Inspector& inspector)
    : m_document(document), m_workspace(workspace), m_inspector(inspector), m_plots(new PlotPanel),
      m_events(new EventPanel), m_scorecard(new ScorecardPanel),
      m_comparePanel(
          new ComparePanel({actions.compareWith, actions.previousDifference, actions.nextDifference})),
      m_comparing(std::make_unique<Comparing>(document, actions, *m_comparePanel)) {
    workspace.bottomTabs().insertTab(0, m_plots, tr("Plots"));
    workspace.bottomTabs().insertTab(1, m_scorecard, tr("Scorecard"));
    workspace.bottomTabs().insertTab(2, m_comparePanel, tr("Compare"));
    workspace.notes().addTab(m_events, tr("Events"));
    connectPlots();
    connectScorecard(actions);
    workspace.takeCompanionsFrom([this] { return m_comparing->companions(); });

    connect(m_comparing.get(), &Comparing::findingsChanged, this, &AnalysisPanels::showFindings);
    connect(&workspace, &Workspace::secondShown, &inspector, &Inspector::setSecondSnapshot);
    connect(&document, &Document::cursorMoved, m_events, &EventPanel::setFrame);
    connect(m_events, &EventPanel::chosen, this, [this](FrameIndex frame, std::optional<GroupId> owner) {
        m_document.setCursor(frame);
        if (owner)
            m_document.select(owner);
    });
    connect(actions.findFrames, &QAction::triggered, this, [this] {
        m_workspace.reveal(m_events);
        m_events->focusSearch();
    });
    connect(&workspace.explanation(), &ExplanationPanel::ruleChosen, &inspector,
            [this](const std::optional<Rule>& rule) {
                m_inspector.setHighlightedFields(rule ? rule->fields : std::vector<FieldId>());
            });
}

AnalysisPanels::~AnalysisPanels() = default;

void AnalysisPanels::connectPlots() {
    const Timeline& timeline = m_workspace.timeline();
    m_plots->setPlotNames(QSettings().value(plotsKey, m_plots->plotNames()).toStringList());
    connect(m_plots, &PlotPanel::plotsChanged, this,
            [this] { QSettings().setValue(plotsKey, m_plots->plotNames()); });
    connect(&timeline, &Timeline::axisChanged, m_plots, &PlotPanel::setAxis);
    connect(m_plots, &PlotPanel::zoomRequested, &timeline, &Timeline::zoomAt);
    connect(m_plots, &PlotPanel::scrollRequested, &timeline, &Timeline::scrollTo);
    connect(m_plots, &PlotPanel::scrubbed, &m_document, &Document::setCursor);
    connect(&m_document, &Document::cursorMoved, m_plots, &PlotPanel::setFrame);
    connect(&m_inspector, &Inspector::plotRequested, this, [this](const QString& name) {
        m_plots->addPlot(name);
        m_workspace.reveal(m_plots);
    });
}

void AnalysisPanels::connectScorecard(const Actions& actions) {
    connect(&m_document, &Document::rangeChanged, m_scorecard, &ScorecardPanel::setRange);
    connect(m_scorecard, &ScorecardPanel::frameChosen, &m_document, &Document::setCursor);
    connect(actions.showScorecard, &QAction::triggered, this, &AnalysisPanels::showScorecard);
}

void AnalysisPanels::showScorecard() {
    m_workspace.reveal(m_scorecard);
}

void AnalysisPanels::showFindings() {
    const Findings& findings = m_comparing->findings();
    const Comparison* comparison = findings.comparison.get();
    const RecordingPtr columns = findings.first ? findings.first->columns() : nullptr;
    m_plots->setRecordings(columns, findings.second ? findings.second->columns() : nullptr,
                           comparison != nullptr ? comparison->rowOffset : 0);
    m_plots->setGhost(findings.ghost() != nullptr ? findings.ghost()->columns() : nullptr);
    m_events->setRecording(columns);
    m_events->setEvents(findings.events);
    m_inspector.setComparison(findings.comparison, findings.first && findings.second
                                                       ? QStringList{findings.first->candidate.role(),
                                                                     findings.second->candidate.role()}
                                                       : QStringList());
    m_workspace.timeline().setExtraLanes(comparison != nullptr ? std::vector{matchLane(*comparison)}
                                                               : std::vector<Lane>());
    showScores();
    m_workspace.showCompanions();
}

void AnalysisPanels::showScores() {
    const Findings& findings = m_comparing->findings();
    if (!findings.first)
        m_scorecard->setSummaries({});
    else if (findings.second && !findings.second->candidate.variant.isEmpty())
        m_scorecard->setSummaries({findings.first->candidate.title(), findings.first->summary},
                                  {findings.second->candidate.title(), findings.second->summary});
    else if (const Examined* ghost = findings.ghost())
        m_scorecard->setSummaries({tr("Edited"), findings.first->summary}, {tr("Unedited"), ghost->summary});
    else
        m_scorecard->setSummaries(
            {findings.unedited ? tr("Unedited") : tr("Observed"), findings.first->summary});
}

} // namespace camscope
