#include "core/base/platform/child_process.h"

#include "core/base/platform/environment.h"
#include "core/base/platform/windows/win32.h"

#include <fmt/format.h>

#include <array>
#include <vector>

namespace camscope::platform {
namespace {

constexpr DWORD pipeBytes = 1U << 18U;

/// Our end of a new pipe. The other, `theirs`, can be inherited.
Descriptor makePipe(bool doWeWrite, Descriptor& theirs) {
    HANDLE readEnd = nullptr;
    HANDLE writeEnd = nullptr;
    requireSuccess(::CreatePipe(&readEnd, &writeEnd, nullptr, pipeBytes));
    theirs = owned(doWeWrite ? readEnd : writeEnd);
    ::SetHandleInformation(handleOf(theirs), HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    return owned(doWeWrite ? writeEnd : readEnd);
}

/// So that the C runtime splits the command line into the same words again.
std::string quotedWord(std::string_view word) {
    if (!word.empty() && word.find_first_of(" \t\"") == std::string_view::npos)
        return std::string(word);
    std::string text = "\"";
    std::size_t backslashes = 0;
    for (const char c : word) {
        text.append(c == '"' ? backslashes + 1 : 0, '\\') += c;
        backslashes = c == '\\' ? backslashes + 1 : 0;
    }
    return text.append(backslashes, '\\') + '"';
}

/// Windows would look for the program in our folder, not in the one that it is to run in.
std::wstring commandLineOf(std::span<const std::string> words, const std::filesystem::path& folder) {
    std::filesystem::path program = words.front();
    for (const char* ending : {"", ".exe"}) {
        if (std::error_code absent;
            std::filesystem::is_regular_file(folder / (words.front() + ending), absent))
            program = folder / (words.front() + ending);
    }
    std::string line = quotedWord(program.make_preferred().string());
    for (const std::string& word : words.subspan(1))
        line += ' ' + quotedWord(word);
    return std::filesystem::path(line).native();
}

/// True if anything came, or the pipe has ended.
bool readWaiting(Descriptor& pipe, std::string& text) {
    DWORD count = 0;
    if (!pipe)
        return false;
    if (::PeekNamedPipe(handleOf(pipe), nullptr, 0, nullptr, &count, nullptr) == FALSE) {
        pipe = Descriptor();
        return true;
    }
    const std::size_t before = text.size();
    text.resize(before + count);
    if (count > 0)
        ::ReadFile(handleOf(pipe), &text[before], count, &count, nullptr);
    text.resize(before + count);
    return count > 0;
}

} // namespace

ChildProcess::ChildProcess(std::span<const std::string> words, const std::filesystem::path& folder)
    : m_lifeline(owned(::CreateJobObjectW(nullptr, nullptr))) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    requireSuccess(::SetInformationJobObject(handleOf(m_lifeline), JobObjectExtendedLimitInformation, &limits,
                                             sizeof limits));

    std::array<Descriptor, 3> theirs;
    m_input = makePipe(true, theirs[0]);
    m_output = makePipe(false, theirs[1]);
    m_errors = makePipe(false, theirs[2]);
    DWORD mode = PIPE_NOWAIT;
    requireSuccess(::SetNamedPipeHandleState(handleOf(m_input), &mode, nullptr, nullptr));

    // Only these are inherited, or a program that another thread starts would hold this one's pipes open.
    std::array handles{handleOf(theirs[0]), handleOf(theirs[1]), handleOf(theirs[2])};
    SIZE_T size = 0;
    ::InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
    std::vector<std::byte> attributes(size);
    STARTUPINFOEXW start{};
    start.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(attributes.data());
    requireSuccess(::InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &size));
    requireSuccess(::UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                               static_cast<void*>(handles.data()), sizeof handles, nullptr,
                                               nullptr));
    start.StartupInfo.cb = sizeof start;
    start.StartupInfo.dwFlags = STARTF_USESTDHANDLES;
    start.StartupInfo.hStdInput = handles[0];
    start.StartupInfo.hStdOutput = handles[1];
    start.StartupInfo.hStdError = handles[2];

    PROCESS_INFORMATION started{};
    std::wstring line = commandLineOf(words, folder);
    const BOOL isStarted =
        ::CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE,
                         CREATE_SUSPENDED | CREATE_NO_WINDOW | EXTENDED_STARTUPINFO_PRESENT, nullptr,
                         folder.empty() ? nullptr : folder.c_str(), &start.StartupInfo, &started);
    const std::error_code error = lastError();
    ::DeleteProcThreadAttributeList(start.lpAttributeList);
    if (isStarted == FALSE)
        throw std::system_error(error);
    m_process = owned(started.hProcess);
    ::AssignProcessToJobObject(handleOf(m_lifeline), started.hProcess);
    ::ResumeThread(handleOf(owned(started.hThread)));
}

ChildProcess::~ChildProcess() {
    ::TerminateJobObject(handleOf(m_lifeline), 1);
}

void ChildProcess::exchange(Pipes& pipes, std::chrono::milliseconds /*timeout*/) {
    // A pipe that does not wait takes all of a write or none, so the pieces are small.
    bool hasMoved = false;
    for (DWORD count = 1; count > 0 && !pipes.input.empty(); pipes.input.remove_prefix(count)) {
        const std::string_view piece = pipes.input.substr(0, 4096);
        if (::WriteFile(handleOf(m_input), piece.data(), static_cast<DWORD>(piece.size()), &count, nullptr) ==
            FALSE)
            count = 0;
        hasMoved = hasMoved || count > 0;
    }
    hasMoved = readWaiting(m_output, pipes.output) || hasMoved;
    // Such pipes cannot be waited for.
    if (!readWaiting(m_errors, pipes.errors) && !hasMoved)
        sleepFor(std::chrono::milliseconds(1));
}

std::optional<std::string> ChildProcess::ending() const {
    DWORD status = 0;
    if (::WaitForSingleObject(handleOf(m_process), 0) != WAIT_OBJECT_0 ||
        ::GetExitCodeProcess(handleOf(m_process), &status) == FALSE)
        return std::nullopt;
    return status < 0x80000000 ? fmt::format("status {}", status)
                               : fmt::format("the exception 0x{:08X}", status);
}

} // namespace camscope::platform
