#include "core/base/platform/environment.h"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <sys/resource.h>
#include <thread>
#include <unistd.h>

namespace camscope::platform {

std::vector<std::string> startCommandLine(int argc, char** argv) {
    return {argv + std::min(argc, 1), argv + argc};
}

void leaveOwnConsole() {}

void sleepFor(std::chrono::nanoseconds duration) {
    std::this_thread::sleep_for(duration);
}

std::uint64_t memoryLimit() {
    auto bytes = static_cast<std::uint64_t>(::sysconf(_SC_PHYS_PAGES) * ::sysconf(_SC_PAGESIZE));
    for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
        if (rlimit limit{}; ::getrlimit(resource, &limit) == 0)
            bytes = std::min<std::uint64_t>(bytes, limit.rlim_cur);
    }
    if (std::uint64_t container = 0; std::ifstream("/sys/fs/cgroup/memory.max") >> container)
        bytes = std::min(bytes, container);
    return bytes;
}

bool isStandardErrorATerminal() {
    return ::isatty(STDERR_FILENO) != 0;
}

std::filesystem::path standardInputPath() {
    return "/dev/stdin";
}

std::filesystem::path runtimeFolder() {
    const char* given = ::secure_getenv("XDG_RUNTIME_DIR");
    return given != nullptr && *given != '\0' ? given : "/tmp";
}

std::filesystem::path sharedMemoryFolder() {
    return "/dev/shm";
}

} // namespace camscope::platform
