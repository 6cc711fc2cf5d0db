#pragma once

#include "camscope/model/recording.h"
#include "core/base/platform/child_process.h"

#include <chrono>
#include <functional>

namespace camscope::program {

/// One run of a program, as lines in and lines out. It ends the program when it is destroyed. Whatever the
/// program does, no call waits for long or takes much memory: each throws an Error that says what went wrong.
class Conversation {
public:
    /// Adds some requests to its argument. False once there are no more.
    using Requests = std::function<bool(std::string&)>;

    /// `timeout` is how long the program may stay silent. `poll` is called often, and may throw to cancel.
    Conversation(const ProgramCommand& command, std::chrono::milliseconds timeout, Requests requests,
                 std::function<void()> poll);

    /// The first line that starts a JSON object. A few others may come before it, such as an engine's banner.
    std::string firstLine();

    /// The next line that is not blank. The view lasts until the next call.
    std::string_view nextLine();

    /// Gives the program a moment to end after its last answer. It must have no more.
    void finish();

    /// The end of its standard error.
    const std::string& errors() const { return m_pipes.errors; }

    /// `cause`, with the last lines of that.
    std::string withErrors(const std::string& cause);

private:
    using Clock = std::chrono::steady_clock;

    /// Nothing at `deadline`, or once the output has ended.
    std::optional<std::string_view> awaitLine(Clock::time_point deadline);
    void exchange();
    [[noreturn]] void failForSilence();

    platform::ChildProcess m_child;
    platform::ChildProcess::Pipes m_pipes;
    std::chrono::milliseconds m_timeout;
    Requests m_requests; ///< Null once it has given all.
    std::function<void()> m_poll;
    std::string m_input;
    std::size_t m_lineStart = 0;
};

} // namespace camscope::program
