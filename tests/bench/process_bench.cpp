#include "tests/bench/peak_memory.h"
#include "tests/bench/shared_file.h"

#include <QCoreApplication>
#include <QFile>
#include <QProcess>
#include <QThread>

#include <unistd.h>

namespace camscope::test {
namespace {

void infoProcess(benchmark::State& state) {
    const QString replay = qt(sharedFile(state, "replays/ics2.slp"));
    if (replay.isEmpty())
        return;
    benchmarkProcess(state, {"info", replay, "--json"});
    state.SetLabel("target 110 ms, 60 MB");
}

/// On a short replay much of the time is spent before main(), loading Qt. `./dev bench` builds both programs.
void shortInfoProcess(benchmark::State& state, const char* program) {
    const QString replay = qt(sharedFile(state, "replays/v2.0.slp"));
    if (!replay.isEmpty())
        benchmarkProcess(state, {"info", replay}, program);
}

void startUp(benchmark::State& state, const char* program) {
    benchmarkProcess(state, {"--version"}, program);
}

/// The yardstick for infoProcess. It only parses the replay. `./dev bench` installs it where npm can.
void peerSlippiJs(benchmark::State& state) {
    const QString replay = qt(sharedFile(state, "replays/ics2.slp"));
    const QString package = QCoreApplication::applicationDirPath() + "/node_modules/@slippi/slippi-js";
    if (replay.isEmpty())
        return;
    if (!QFile::exists(package)) {
        state.SkipWithError("slippi-js is not installed");
        return;
    }
    const QString script =
        "const {SlippiGame} = require(process.argv[1]);"
        "const frames = new SlippiGame(require('fs').readFileSync(process.argv[2])).getFrames();"
        "process.exit(Object.keys(frames).length > 9000 ? 0 : 1)";
    benchmarkProcess(state, {"-e", script, package, replay}, "node");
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
BENCHMARK_CAPTURE(shortInfoProcess, withQt, CAMSCOPE_PROGRAM)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond)
    ->Iterations(50);
BENCHMARK_CAPTURE(shortInfoProcess, withoutQt, CAMSCOPE_CLI_PROGRAM)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond)
    ->Iterations(50);
BENCHMARK_CAPTURE(startUp, withQt, CAMSCOPE_PROGRAM)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond)
    ->Iterations(50);
BENCHMARK_CAPTURE(startUp, withoutQt, CAMSCOPE_CLI_PROGRAM)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond)
    ->Iterations(50);
BENCHMARK(peerSlippiJs)->UseRealTime()->Unit(benchmark::kMillisecond)->Iterations(3);
BENCHMARK(idleWindow)->UseRealTime()->Unit(benchmark::kSecond)->Iterations(1);

} // namespace
} // namespace camscope::test
