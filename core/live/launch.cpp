#include "core/live/launch.h"

#include "camscope/base/error.h"
#include "core/base/text.h"
#include "core/live/transports/socket.h"

#include <array>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

namespace camscope::live {

int launchEmulator(const std::string& program) {
    // It must share neither our files, some of which are locks, nor the terminal's Ctrl-C.
    posix_spawn_file_actions_t files{};
    ::posix_spawn_file_actions_init(&files);
    ::posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    ::posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
    posix_spawnattr_t attributes{};
    ::posix_spawnattr_init(&attributes);
    ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);

    std::string name = program;
    const std::array<char*, 2> arguments{name.data(), nullptr};
    pid_t pid = 0;
    const int error = ::posix_spawn(&pid, name.c_str(), &files, &attributes, arguments.data(), environ);
    ::posix_spawnattr_destroy(&attributes);
    ::posix_spawn_file_actions_destroy(&files);
    if (error != 0)
        throw Error(printable(program) + " cannot be started: " + causeOf(error));

    std::thread([pid] { ::waitpid(pid, nullptr, 0); }).detach();
    return pid;
}

} // namespace camscope::live
