#include "app/document/run_worker.h"

#include <QDeadlineTimer>

namespace camscope {
namespace {

constexpr FrameIndex framesBetweenChecks = 8 * Run::checkpointInterval;
constexpr std::chrono::milliseconds reportInterval(100);

} // namespace

RunWorker::RunWorker() : m_thread([this](const std::stop_token& stop) { serve(stop); }) {}

void RunWorker::start(Run run) {
    const std::scoped_lock lock(m_mutex);
    m_waiting = Job{std::move(run), ++m_job};
    m_wake.notify_one();
}

void RunWorker::serve(const std::stop_token& stop) {
    while (!stop.stop_requested()) {
        std::optional<Job> job;
        {
            std::unique_lock lock(m_mutex);
            m_wake.wait(lock, stop, [this] { return m_waiting.has_value(); });
            job.swap(m_waiting);
        }
        if (job)
            finish(*job, stop);
    }
}

void RunWorker::finish(Job& job, const std::stop_token& stop) {
    Run& run = job.run;
    QDeadlineTimer nextReport(reportInterval);
    while (!run.finished() && job.number == m_job && !stop.stop_requested()) {
        const FrameIndex before = run.computed();
        run.advanceThrough(before + framesBetweenChecks - 1);
        const FrameIndex cursor = m_cursor;
        if (run.finished() || (before <= cursor && cursor < run.computed()) || nextReport.hasExpired()) {
            nextReport.setRemainingTime(reportInterval);
            QMetaObject::invokeMethod(this, [this, report = job] {
                if (report.number == m_job)
                    Q_EMIT advanced(report.run);
            });
        }
    }
}

} // namespace camscope
