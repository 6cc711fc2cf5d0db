#pragma once

#include "app/document/job_runner.h"
#include "app/document/view_state.h"
#include "core/model/run/run.h"

namespace camscope {

/// How a recording relates to the one that was on show before it.
enum class Opening : std::uint8_t {
    Fresh,   ///< It has nothing to do with it, so the views start over.
    InPlace, ///< It is of the same kind, so they stay as they are.
};

/// Track A's run, and its frame at the cursor. What is near is worked out at once, and the rest by a job.
class ActiveRun : public QObject {
    Q_OBJECT

public:
    ActiveRun(JobRunner& jobs, ViewState& view);

    /// The rest of this class needs restart() to have been called.
    bool exists() const { return m_run != nullptr; }
    const Run& run() const { return *m_run; }

    /// The cursor's frame, or, while the job is on its way there, the last one that was shown.
    const std::shared_ptr<const FrameSnapshot>& snapshot() const { return m_snapshot; }

    void restart(RecordingPtr recording, EditList edits, FrameIndex cursor, Opening opening);

    /// Takes a recording that begins with the present one's frames, and computes only the rest.
    void extend(RecordingPtr longer, FrameIndex cursor);
    void setEdits(EditList edits);

    /// Shows a frame that is not the run's, until the next restart.
    void showDriven(FrameSnapshot snapshot);

Q_SIGNALS:
    void restarted(camscope::Opening opening);
    void extended();
    void snapshotChanged();

    /// The run has got further, or has been worked out anew for other edits.
    void advanced();

private:
    void finishInBackground();
    void adopt(const Run& run);

    /// Works out the cursor's frame, unless that would keep the window waiting.
    void updateSnapshot();

    ViewState& m_view;
    std::unique_ptr<Run> m_run;
    std::shared_ptr<const FrameSnapshot> m_snapshot;
    bool m_isSnapshotStale = false;
    bool m_showsDriven = false;
    std::shared_ptr<std::atomic<FrameIndex>> m_wantedFrame; ///< The job reports as soon as it gets there.
    JobSlot m_job;
};

} // namespace camscope
