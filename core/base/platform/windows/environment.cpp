#include "core/base/platform/environment.h"

#include "core/base/platform/windows/win32.h"

#include <algorithm>
#include <array>
#include <shellapi.h>

namespace camscope::platform {
namespace {

constexpr DWORD highResolutionTimer = 2; ///< MinGW 10 lacks CREATE_WAITABLE_TIMER_HIGH_RESOLUTION.

} // namespace

std::vector<std::string> startCommandLine(int /*argc*/, char** /*argv*/) {
    // The console outlives this process, so it gets its code page back.
    static const UINT codePage = ::GetConsoleOutputCP();
    ::SetConsoleOutputCP(CP_UTF8);
    (void)std::atexit([] { ::SetConsoleOutputCP(codePage); });

    int count = 0;
    wchar_t** words = ::CommandLineToArgvW(::GetCommandLineW(), &count);
    std::vector<std::string> arguments;
    for (int i = 1; i < count; ++i)
        arguments.push_back(toUtf8(words[i]));
    ::LocalFree(static_cast<HLOCAL>(words));
    return arguments;
}

void leaveOwnConsole() {
    if (std::array<DWORD, 2> sharers{}; ::GetConsoleProcessList(sharers.data(), 2) == 1)
        ::FreeConsole();
}

void sleepFor(std::chrono::nanoseconds duration) {
    const Descriptor timer =
        owned(::CreateWaitableTimerExW(nullptr, nullptr, highResolutionTimer, TIMER_ALL_ACCESS));
    LARGE_INTEGER fromNow{};
    fromNow.QuadPart = -std::max<std::int64_t>(duration.count() / 100, 1);
    requireSuccess(::SetWaitableTimer(handleOf(timer), &fromNow, 0, nullptr, nullptr, FALSE));
    ::WaitForSingleObject(handleOf(timer), INFINITE);
}

std::uint64_t memoryLimit() {
    MEMORYSTATUSEX memory{};
    memory.dwLength = sizeof memory;
    requireSuccess(::GlobalMemoryStatusEx(&memory));
    std::uint64_t bytes = memory.ullTotalPhys;
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION job{};
    ::QueryInformationJobObject(nullptr, JobObjectExtendedLimitInformation, &job, sizeof job, nullptr);
    if ((job.BasicLimitInformation.LimitFlags & JOB_OBJECT_LIMIT_PROCESS_MEMORY) != 0)
        bytes = std::min<std::uint64_t>(bytes, job.ProcessMemoryLimit);
    if ((job.BasicLimitInformation.LimitFlags & JOB_OBJECT_LIMIT_JOB_MEMORY) != 0)
        bytes = std::min<std::uint64_t>(bytes, job.JobMemoryLimit);
    return bytes;
}

/// It counts as one only if it takes a terminal's escape codes, which this turns on.
bool isStandardErrorATerminal() {
    HANDLE handle = ::GetStdHandle(STD_ERROR_HANDLE);
    DWORD mode = 0;
    return ::GetConsoleMode(handle, &mode) != FALSE &&
           ::SetConsoleMode(handle, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != FALSE;
}

std::filesystem::path standardInputPath() {
    std::wstring path(32768, L'\0');
    path.resize(::GetFinalPathNameByHandleW(::GetStdHandle(STD_INPUT_HANDLE), path.data(),
                                            static_cast<DWORD>(path.size()), 0));
    return path.starts_with(LR"(\\?\)") && path.find(L':') == 5 ? path.substr(4) : path;
}

std::filesystem::path runtimeFolder() {
    return {};
}

std::filesystem::path sharedMemoryFolder() {
    return {};
}

} // namespace camscope::platform
