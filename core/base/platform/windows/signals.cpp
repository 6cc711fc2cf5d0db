#include "core/base/platform/signals.h"

#include "core/base/platform/windows/win32.h"

#include <atomic>

namespace camscope::platform {
namespace {

std::atomic<bool> wasInterrupted = false;

BOOL WINAPI noteInterrupt(DWORD event) {
    wasInterrupted = true;
    // When the console closes, returning would end the process before its file is finished.
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT)
        ::Sleep(INFINITE);
    return TRUE;
}

} // namespace

// On Windows, such writes only fail.
void surviveFileSizeLimit() {}
void surviveBrokenPipes() {}

void catchInterrupts() {
    ::SetConsoleCtrlHandler(noteInterrupt, TRUE);
}

bool isInterrupted() {
    return wasInterrupted;
}

void exitIfInterrupted() {
    if (wasInterrupted)
        ::ExitProcess(STATUS_CONTROL_C_EXIT);
}

} // namespace camscope::platform
