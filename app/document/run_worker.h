#pragma once

#include "core/model/run/run.h"

#include <QObject>

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace camscope {

/// Finishes a run on another thread. A newer run cancels an older one.
class RunWorker : public QObject {
    Q_OBJECT

public:
    RunWorker();

    void start(Run run);
    void cancel() { ++m_job; }

    /// The run is reported as soon as it reaches this frame.
    void setCursor(FrameIndex cursor) { m_cursor = cursor; }

Q_SIGNALS:
    /// On this object's own thread, and only ever for the newest run.
    void advanced(const camscope::Run& run);

private:
    struct Job {
        Run run;
        std::uint64_t number = 0;
    };

    void serve(const std::stop_token& stop);
    void finish(Job& job, const std::stop_token& stop);

    std::mutex m_mutex;
    std::condition_variable_any m_wake;
    std::optional<Job> m_waiting;
    std::atomic<std::uint64_t> m_job = 0;
    std::atomic<FrameIndex> m_cursor = 0;
    std::jthread m_thread; ///< Last, so that it is joined before the rest goes.
};

} // namespace camscope
