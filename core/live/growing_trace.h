#pragma once

#include "camscope/model/recording.h"

#include <chrono>

namespace camscope::live {

/// Writes a growing recording to a trace, which stays readable if the process is killed. Comments at its top
/// say how it was sampled. Failures are Errors that begin with the path.
class GrowingTrace {
public:
    /// Fails if `path` cannot be written. A file that is there stays until the first update. Standard output,
    /// a pipe or a device gets the trace only at the finish.
    explicit GrowingTrace(std::string path);

    /// Whether it is time for an update, which keeps what a crash could lose under a second.
    bool isDue() const;

    /// Appends the new rows. The whole file is rewritten when a column is added, and occasionally when the
    /// script has grown.
    void update(const Recording& snapshot);

    void finish(const Recording& recording);

private:
    using Clock = std::chrono::steady_clock;

    void rewrite(const Recording& recording, const std::string& comments);

    std::string m_path;
    bool m_isStream = false;
    FrameIndex m_rows = 0;
    std::size_t m_columns = 0;
    std::size_t m_edits = 0;
    Clock::time_point m_updatedAt;
    Clock::time_point m_mayRewriteAt;
};

} // namespace camscope::live
