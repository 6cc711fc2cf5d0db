#include "tests/support/emulators.h"

#include <QDeadlineTimer>
#include <QThread>

#include <benchmark/benchmark.h>

#include <ctime>

namespace camscope::test {
namespace {

constexpr FrameIndex minuteOfFrames = 3600;

/// Records a minute of Dolphin to disk, as `record` does. The guest spreads its update over most of a frame.
void recordDolphin(benchmark::State& state, stamp::Timing timing, const char* target) {
    const bool halts = timing == stamp::Timing::Breakpoint;
    const QTemporaryDir folder;
    const Dolphin dolphin(stampGuest(), halts ? Dolphin::Debugging::Gdb : Dolphin::Debugging::None);
    live::Sampler sampler({.profile = stamp::profile(Console::GameCube, timing),
                           .target = halts ? dolphin.gdb() : dolphin.sharedRam(),
                           .sessionFile = folder.filePath("live.camscope").toStdString(),
                           .frameLimit = minuteOfFrames});
    if (!awaitMoreFrames(sampler, 1)) {
        state.SkipWithError("no frame came from Dolphin");
        return;
    }

    const auto start = std::chrono::steady_clock::now();
    const std::clock_t cpuAtStart = std::clock();
    for ([[maybe_unused]] const auto iteration : state) {
        const QDeadlineTimer deadline(std::chrono::minutes(10));
        while (sampler.status().counts.frames < minuteOfFrames && !deadline.hasExpired())
            QThread::msleep(100);
    }
    const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    const double cpuSeconds = static_cast<double>(std::clock() - cpuAtStart) / CLOCKS_PER_SEC;
    sampler.finish();

    const stamp::Tally tally = stamp::tally(*sampler.snapshot());
    state.counters["percent_got"] = 100.0 * tally.got / minuteOfFrames;
    state.counters["percent_torn"] = 100.0 * tally.torn / tally.got;
    state.counters["percent_unsettled"] = 100.0 * sampler.status().counts.unsettled / tally.got;
    state.counters["percent_of_core"] = 100 * cpuSeconds / seconds;
    state.SetLabel(target);
}

void livePollingLeading(benchmark::State& state) {
    recordDolphin(state, stamp::Timing::Leading, "target 99% got, 0.5% torn, 10% of a core");
}

void livePollingTrailing(benchmark::State& state) {
    recordDolphin(state, stamp::Timing::Trailing, "target 99% got, 0.5% torn, 10% of a core");
}

void liveHalting(benchmark::State& state) {
    recordDolphin(state, stamp::Timing::Breakpoint, "target all got, none torn");
}

BENCHMARK(livePollingLeading)->UseRealTime()->Unit(benchmark::kSecond)->Iterations(1);
BENCHMARK(livePollingTrailing)->UseRealTime()->Unit(benchmark::kSecond)->Iterations(1);
BENCHMARK(liveHalting)->UseRealTime()->Unit(benchmark::kSecond)->Iterations(1);

} // namespace
} // namespace camscope::test
