#pragma once

#include <QObject>

namespace camscope {

struct Actions;
class ComparePanel;
class Comparing;
class Document;
class EventPanel;
class Inspector;
class PlotPanel;
class ScorecardPanel;
class Workspace;

/// Adds the plots, the events, the scorecard and the comparison to the workspace, and shows the findings in
/// every panel.
class AnalysisPanels : public QObject {
    Q_OBJECT

public:
    AnalysisPanels(Document& document, const Actions& actions, Workspace& workspace, Inspector& inspector);
    ~AnalysisPanels() override;

    Comparing& comparing() { return *m_comparing; }
    void showScorecard();
    PlotPanel& plots() { return *m_plots; }

private:
    void connectPlots();
    void connectScorecard(const Actions& actions);
    void showFindings();
    void showScores();

    Document& m_document;
    Workspace& m_workspace;
    Inspector& m_inspector;
    PlotPanel* m_plots;
    EventPanel* m_events;
    ScorecardPanel* m_scorecard;
    ComparePanel* m_comparePanel;
    std::unique_ptr<Comparing> m_comparing;
};

} // namespace camscope
