#include "bench/shared_file.h"

#include <QProcess>
#include <QThread>

#include <unistd.h>

namespace camscope::test {
namespace {

/// GNU time measures the memory, since a child of this large program would start with its peak.
void infoProcess(benchmark::State& state) {
    const QString replay = qt(sharedFile(state, "replays/ics2.slp"));
    if (replay.isEmpty())
        return;
    double peakKilobytes = 0;
    for ([[maybe_unused]] const auto iteration : state) {
        QProcess process;
        process.start("time", {"--format=%M", CAMSCOPE_PROGRAM, "info", replay, "--json"});
        if (!process.waitForFinished() || process.exitCode() != 0) {
            state.SkipWithError("the program, or GNU time, did not run");
            return;
        }
        peakKilobytes = std::max(peakKilobytes, process.readAllStandardError().toDouble());
    }
    state.counters["peak_MB"] = peakKilobytes * 1024 / 1e6;
    state.SetLabel("target 110 ms, 60 MB");
}

double cpuSecondsOf(const QProcess& process) {
    constexpr int userTicks = 13;
    constexpr int systemTicks = 14;
    const QStringList stat =
        qt(contentsOf("/proc/" + std::to_string(process.processId()) + "/stat")).split(' ');
    return (stat.value(userTicks).toDouble() + stat.value(systemTicks).toDouble()) /
           static_cast<double>(sysconf(_SC_CLK_TCK));
}

void idleWindow(benchmark::State& state) {
    constexpr int settlingSeconds = 5;
    constexpr int idleSeconds = 10;
    const QString replay = qt(sharedFile(state, "replays/v2.0.slp"));
    if (replay.isEmpty())
        return;
    QProcess process;
    process.start(CAMSCOPE_PROGRAM, {replay});
    if (process.waitForFinished(settlingSeconds * 1000)) {
        state.SkipWithError("the window did not stay open");
        return;
    }
    const double before = cpuSecondsOf(process);
    for ([[maybe_unused]] const auto iteration : state)
        QThread::sleep(idleSeconds);
    state.counters["percent_of_core"] = 100 * (cpuSecondsOf(process) - before) / idleSeconds;
    state.SetLabel("target 3%");
    process.terminate();
    process.waitForFinished();
}

BENCHMARK(infoProcess)->UseRealTime()->Unit(benchmark::kMillisecond)->Iterations(30);
BENCHMARK(idleWindow)->UseRealTime()->Unit(benchmark::kSecond)->Iterations(1);

} // namespace
} // namespace camscope::test
