#include "app/document/active_run.h"

#include <QDeadlineTimer>

#include <algorithm>

namespace camscope {
namespace {

/// The most frames that are computed on the window's own thread: a long match, in about a display frame.
constexpr FrameIndex maxFramesAtOnce = 64 * Run::checkpointInterval;
constexpr FrameIndex framesBetweenChecks = 8 * Run::checkpointInterval;
constexpr std::chrono::milliseconds reportInterval(100);

} // namespace

ActiveRun::ActiveRun(JobRunner& jobs, ViewState& view)
    : m_view(view), m_wantedFrame(std::make_shared<std::atomic<FrameIndex>>(0)), m_job(jobs) {
    connect(&view, &ViewState::cursorMoved, this, &ActiveRun::updateSnapshot);
}

void ActiveRun::restart(RecordingPtr recording, EditList edits, FrameIndex cursor, Opening opening) {
    m_job.cancel();
    m_showsDriven = false;
    m_run = std::make_unique<Run>(std::move(recording), std::move(edits));
    m_run->advanceThrough(0);
    m_snapshot = std::make_shared<const FrameSnapshot>(m_run->snapshotAt(0));
    m_view.fitTo(m_run->recording()->frameCount, cursor,
                 opening == Opening::InPlace ? m_run->groups() : std::span<const GroupId>());
    Q_EMIT restarted(opening);
    Q_EMIT advanced();
    m_view.announce();
    finishInBackground();
}

void ActiveRun::extend(RecordingPtr longer, FrameIndex cursor) {
    m_job.cancel();
    m_run->extend(std::move(longer));
    m_run->advanceThrough(m_run->computed() + maxFramesAtOnce);
    m_view.fitTo(m_run->recording()->frameCount, m_view.cursor(), m_run->groups());
    Q_EMIT extended();
    if (m_isSnapshotStale)
        updateSnapshot();
    finishInBackground();
    m_view.setCursor(cursor);
}

void ActiveRun::setEdits(EditList edits) {
    if (edits == m_run->edits())
        return;
    m_job.cancel();
    m_run->setEdits(std::move(edits));
    if (const auto group = m_view.selection(); group && !std::ranges::binary_search(m_run->groups(), *group))
        m_view.select(std::nullopt);
    updateSnapshot();
    finishInBackground();
}

void ActiveRun::showDriven(FrameSnapshot snapshot) {
    m_showsDriven = true;
    m_snapshot = std::make_shared<const FrameSnapshot>(std::move(snapshot));
    Q_EMIT snapshotChanged();
}

void ActiveRun::finishInBackground() {
    // Otherwise the lanes stay as they were until the job reports, which spares them a flicker.
    if (m_run->finished()) {
        Q_EMIT advanced();
        return;
    }
    m_job.start({}, [this, start = *m_run, wanted = m_wantedFrame](const Job& job) {
        Run run = start;
        QDeadlineTimer nextReport(reportInterval);
        while (!run.finished() && !job.stop.stop_requested()) {
            const FrameIndex before = run.computed();
            run.advanceThrough(before + framesBetweenChecks - 1);
            const bool isWanted = FrameRange{before, run.computed() - 1}.contains(wanted->load());
            if (!run.finished() && (isWanted || nextReport.hasExpired())) {
                nextReport.setRemainingTime(reportInterval);
                job.post([this, run] { adopt(run); });
            }
        }
        return [this, run] { adopt(run); };
    });
}

void ActiveRun::adopt(const Run& run) {
    if (run.computed() >= m_run->computed())
        *m_run = run;
    if (m_isSnapshotStale)
        updateSnapshot();
    Q_EMIT advanced();
}

void ActiveRun::updateSnapshot() {
    if (m_showsDriven)
        return;
    const FrameIndex cursor = m_view.cursor();
    *m_wantedFrame = cursor;
    if (cursor - m_run->computed() < maxFramesAtOnce)
        m_run->advanceThrough(cursor);
    m_isSnapshotStale = !m_run->reaches(cursor);
    if (m_isSnapshotStale)
        return;
    m_snapshot = std::make_shared<const FrameSnapshot>(m_run->snapshotAt(cursor));
    Q_EMIT snapshotChanged();
}

} // namespace camscope
