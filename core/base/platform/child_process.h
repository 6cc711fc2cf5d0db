#pragma once

#include "core/base/platform/descriptor.h"

#include <chrono>
#include <filesystem>
#include <optional>
#include <span>
#include <string>

namespace camscope::platform {

/// A program with pipes for its input, output and errors. It and all that it starts end with this object, or
/// with this process, however that ends.
class ChildProcess {
public:
    struct Pipes {
        std::string_view input; ///< What is still to be written.
        std::string output;
        std::string errors;
    };

    /// The first of `words` is the program, which is looked for as a shell would. With no `folder`, it runs
    /// in ours. Throws std::system_error.
    ChildProcess(std::span<const std::string> words, const std::filesystem::path& folder);
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ~ChildProcess();

    /// Moves a pipe's worth of bytes each way, and waits up to `timeout` if there are none to move.
    void exchange(Pipes& pipes, std::chrono::milliseconds timeout);

    void closeInput() { m_input = Descriptor(); }
    bool hasOutputEnded() const { return !m_output; }

    /// Such as "status 3". Nothing while it runs.
    std::optional<std::string> ending() const;

private:
    Descriptor m_input;
    Descriptor m_output;
    Descriptor m_errors;
    Descriptor m_lifeline; ///< When it closes, the program and its children are ended.
#ifdef _WIN32
    Descriptor m_process;
#else
    Descriptor m_unreadInput; ///< While this end is open too, no write raises SIGPIPE.
    int m_guard = 0;
    int m_child = 0;
#endif
};

} // namespace camscope::platform
