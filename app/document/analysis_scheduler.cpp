#include "app/document/analysis_scheduler.h"

#include <QElapsedTimer>

namespace camscope {
namespace {

constexpr int minPauseMs = 40;

/// A pass over more frames than this takes too long to be worth finishing once it is out of date.
constexpr FrameIndex maxFramesToFinish = 30'000;

} // namespace

AnalysisScheduler::AnalysisScheduler(JobRunner& jobs, const ActiveRun& active)
    : m_active(active), m_job(jobs) {
    m_pause.setSingleShot(true);
    connect(&m_pause, &QTimer::timeout, this, &AnalysisScheduler::startPass);
    connect(&active, &ActiveRun::advanced, this, &AnalysisScheduler::schedule);
}

void AnalysisScheduler::request(AnalysisRequest request, bool onlyGrown) {
    const auto& b = request.b;
    const bool hasOtherB = b && m_request.b && b->runnable != m_request.b->runnable;
    if (!onlyGrown) {
        ++m_changes;
        m_growingB.reset();
    } else if (hasOtherB && m_resultChanges == m_changes && m_result.b &&
               m_result.b->runnable->frameStep == b->runnable->frameStep) {
        const auto run = std::make_shared<Run>(m_growingB ? *m_growingB : *m_result.b->run);
        run->extend(b->runnable);
        run->advanceThrough(run->computed() + maxFramesToFinish);
        m_growingB = run;
    }
    if (!onlyGrown && (hasOtherB || request.a.runnable != m_request.a.runnable ||
                       request.a.runnable->frameCount > maxFramesToFinish)) {
        m_job.cancel();
        m_pause.stop();
    }
    m_request = std::move(request);
    m_isDue = true;
    schedule();
}

void AnalysisScheduler::clear() {
    m_job.cancel();
    m_result = {};
}

void AnalysisScheduler::schedule() {
    if (m_isDue && !m_job.isBusy() && !m_pause.isActive())
        m_pause.start(minPauseMs);
}

void AnalysisScheduler::startPass() {
    AnalysisRequest request = m_request;
    // An unedited run is waited for, as it will be the ghost. An edited one is not needed, so the pass and
    // the run go side by side.
    if (m_active.run().finished())
        request.a.run = std::make_shared<const Run>(m_active.run());
    else if (request.a.edits.empty())
        return;
    m_isDue = false;
    QElapsedTimer clock;
    clock.start();
    m_job.start({}, [this, clock, changes = m_changes, request = std::move(request),
                     earlier = m_result](const Job& job) {
        return [this, clock, changes, result = analyse(request, earlier, job.stop)] {
            m_result = result;
            m_resultChanges = changes;
            // Resting as long as the pass took leaves half of a core to whatever keeps asking.
            if (m_isDue)
                m_pause.start(std::max(minPauseMs, static_cast<int>(clock.elapsed())));
            Q_EMIT resultChanged();
        };
    });
}

OverlayRuns AnalysisScheduler::overlays() const {
    OverlayRuns overlays{.levels = m_request.levels};
    const Run& run = m_active.run();
    const auto& unedited = m_result.unedited;
    if (unedited && !run.edits().empty() &&
        (unedited->isObserved ? run.recording()->playsBack() : unedited->runnable == run.recording()))
        overlays.unedited = m_result.unedited->run;
    if (m_result.b)
        overlays.second = m_growingB ? m_growingB : m_result.b->run;
    overlays.secondOffset = m_result.comparison ? m_result.comparison->rowOffset : 0;
    return overlays;
}

} // namespace camscope
