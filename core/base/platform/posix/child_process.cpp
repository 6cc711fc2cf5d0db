#include "core/base/platform/child_process.h"

#include <fmt/format.h>

#include <array>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
#include <vector>

namespace camscope::platform {
namespace {

struct Pipe {
    Descriptor readEnd;
    Descriptor writeEnd;

    Pipe() {
        std::array<int, 2> ends{};
        if (::pipe2(ends.data(), O_CLOEXEC) != 0)
            throw std::system_error(lastError());
        readEnd = Descriptor(ends[0]);
        writeEnd = Descriptor(ends[1]);
    }
};

/// `streams` become its standard input, output and error; -1 is none. A `group` of 0 is a new one.
pid_t spawn(std::vector<std::string> words, const std::filesystem::path& folder, std::array<int, 3> streams,
            pid_t group) {
    posix_spawn_file_actions_t files{};
    ::posix_spawn_file_actions_init(&files);
    for (int i = 0; i < 3; ++i) {
        if (streams.at(i) < 0)
            ::posix_spawn_file_actions_addclose(&files, i);
        else
            ::posix_spawn_file_actions_adddup2(&files, streams.at(i), i);
    }
    ::posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
    if (!folder.empty())
        ::posix_spawn_file_actions_addchdir_np(&files, folder.c_str());

    sigset_t all{};
    ::sigfillset(&all);
    posix_spawnattr_t attributes{};
    ::posix_spawnattr_init(&attributes);
    ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);
    ::posix_spawnattr_setpgroup(&attributes, group);
    ::posix_spawnattr_setsigdefault(&attributes, &all);

    std::vector<char*> arguments(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i)
        arguments[i] = words[i].data();
    pid_t pid = 0;
    const int error = ::posix_spawnp(&pid, arguments[0], &files, &attributes, arguments.data(), environ);
    ::posix_spawnattr_destroy(&attributes);
    ::posix_spawn_file_actions_destroy(&files);
    if (error != 0)
        throw std::system_error(error, std::generic_category());
    return pid;
}

void endAndReap(pid_t guard, pid_t child) {
    ::kill(-guard, SIGKILL);
    for (const pid_t pid : {guard, child}) {
        if (pid > 0 && ::kill(pid, SIGKILL) == 0)
            ::waitpid(pid, nullptr, 0);
    }
}

void readSome(Descriptor& pipe, std::string& text) {
    std::array<char, 65536> piece; // NOLINT(cppcoreguidelines-pro-type-member-init): read() fills it.
    const ssize_t count = ::read(pipe.number(), piece.data(), piece.size());
    if (count > 0)
        text.append(piece.data(), static_cast<std::size_t>(count));
    else if (count == 0)
        pipe = Descriptor();
}

} // namespace

ChildProcess::ChildProcess(std::span<const std::string> words, const std::filesystem::path& folder) {
    Pipe lifeline;
    Pipe input;
    Pipe output;
    Pipe errors;
    // The guard leads the program's process group, and ends it if this process is killed before it can.
    m_guard = spawn({"/bin/sh", "-c", "read line; kill -9 0"}, {}, {lifeline.readEnd.number(), -1, -1}, 0);
    try {
        m_child =
            spawn({words.begin(), words.end()}, folder,
                  {input.readEnd.number(), output.writeEnd.number(), errors.writeEnd.number()}, m_guard);
    } catch (...) {
        endAndReap(m_guard, 0);
        throw;
    }
    ::fcntl(input.writeEnd.number(), F_SETFL, O_NONBLOCK);
    m_lifeline = std::move(lifeline.writeEnd);
    m_input = std::move(input.writeEnd);
    m_unreadInput = std::move(input.readEnd);
    m_output = std::move(output.readEnd);
    m_errors = std::move(errors.readEnd);
}

ChildProcess::~ChildProcess() {
    endAndReap(m_guard, m_child);
}

void ChildProcess::exchange(Pipes& pipes, std::chrono::milliseconds timeout) {
    std::array<pollfd, 3> wanted{{{pipes.input.empty() ? -1 : m_input.number(), POLLOUT, 0},
                                  {m_output.number(), POLLIN, 0},
                                  {m_errors.number(), POLLIN, 0}}};
    if (::poll(wanted.data(), wanted.size(), static_cast<int>(timeout.count())) <= 0)
        return;
    if (const ssize_t count =
            wanted[0].revents != 0 ? ::write(m_input.number(), pipes.input.data(), pipes.input.size()) : 0;
        count > 0)
        pipes.input.remove_prefix(static_cast<std::size_t>(count));
    if (wanted[1].revents != 0)
        readSome(m_output, pipes.output);
    if (wanted[2].revents != 0)
        readSome(m_errors, pipes.errors);
}

std::optional<std::string> ChildProcess::ending() const {
    // It is reaped only by the destructor, so that its id cannot pass to another process before then.
    siginfo_t info{};
    if (::waitid(P_PID, m_child, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid == 0)
        return std::nullopt;
    if (info.si_code == CLD_EXITED)
        return fmt::format("status {}", info.si_status);
    const char* name = ::sigdescr_np(info.si_status);
    return fmt::format("signal {} ({})", info.si_status, name != nullptr ? name : "unnamed");
}

} // namespace camscope::platform
