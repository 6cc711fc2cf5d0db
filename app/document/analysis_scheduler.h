#pragma once

#include "app/document/active_run.h"
#include "app/document/analysis.h"
#include "scenes/scene_runs.h"

#include <QTimer>

namespace camscope {

/// Keeps the analysis up with tracks that keep changing. Its result is only a cache, and lags them a little.
class AnalysisScheduler : public QObject {
    Q_OBJECT

public:
    AnalysisScheduler(JobRunner& jobs, const ActiveRun& active);

    /// A short pass that is under way is left to finish, so that the results follow a drag. So is any pass
    /// if the tracks have `onlyGrown`, or a live game would never get one.
    void request(AnalysisRequest request, bool onlyGrown);

    /// Empties the result, and tells nobody: it is for when the active run is about to restart.
    void clear();

    const AnalysisResult& result() const { return m_result; }

    /// Whether the result is for the last request.
    bool isCurrent() const { return !m_isDue && !m_job.isBusy(); }

    /// The ghost and camera B, to draw beside the active run.
    OverlayRuns overlays() const;

Q_SIGNALS:
    void resultChanged();

private:
    void schedule();
    void startPass();

    const ActiveRun& m_active;
    AnalysisRequest m_request;
    AnalysisResult m_result;
    std::shared_ptr<const Run> m_growingB; ///< B's run while its source grows, which the result lags.
    int m_changes = 0;                     ///< Counts the requests that were for more than growth,
    int m_resultChanges = 0;               ///< and those that the result has taken in.
    bool m_isDue = false;
    QTimer m_pause;
    JobSlot m_job;
};

} // namespace camscope
