#pragma once

#include "app/document/document.h"

namespace camscope {

struct Actions;
class EventPanel;
class PlotPanel;
class ScorecardPanel;
class Workspace;

/// Shows the analysis in the plots, the events and the scorecard.
class AnalysisController : public QObject {
    Q_OBJECT

public:
    AnalysisController(Document& document, const Actions& actions, Workspace& workspace);

private:
    void connectPlots();
    void restoreView(const SavedView& view);
    void showEvidence(const std::vector<std::string>& names);
    void showResult();

    Document& m_document;
    Workspace& m_workspace;
    PlotPanel* m_plots;
    EventPanel* m_events;
    ScorecardPanel* m_scorecard;
    QStringList m_evidence; ///< The plots that were added for a problem, and give way to the next one's.
};

} // namespace camscope
