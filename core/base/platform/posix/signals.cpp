#include "core/base/platform/signals.h"

#include <atomic>
#include <csignal>

namespace camscope::platform {
namespace {

std::atomic<int> caughtSignal = 0;

} // namespace

void surviveFileSizeLimit() {
    (void)std::signal(SIGXFSZ, SIG_IGN);
}

void surviveBrokenPipes() {
    (void)std::signal(SIGPIPE, SIG_IGN);
}

void catchInterrupts() {
    struct sigaction action {};
    action.sa_flags = SA_RESTART;
    action.sa_handler = [](int signal) { caughtSignal = signal; };
    ::sigaction(SIGINT, &action, nullptr);
    ::sigaction(SIGTERM, &action, nullptr);
    // Under nohup, the terminal's closing stays ignored.
    if (struct sigaction before{}; ::sigaction(SIGHUP, nullptr, &before) == 0 && before.sa_handler != SIG_IGN)
        ::sigaction(SIGHUP, &action, nullptr);
}

bool isInterrupted() {
    return caughtSignal != 0;
}

void exitIfInterrupted() {
    if (const int signal = caughtSignal; signal != 0) {
        (void)std::signal(signal, SIG_DFL);
        (void)std::raise(signal);
    }
}

} // namespace camscope::platform
