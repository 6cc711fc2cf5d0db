#include "camscope/formats/open.h"
#include "core/base/input_file.h"
#include "core/base/text.h"

#include "tests/bench/peak_memory.h"

#include <QTemporaryDir>

#include <benchmark/benchmark.h>

#include <cmath>
#include <fstream>

namespace camscope {
namespace {

constexpr int consoleRate = 144;
constexpr int consoleRows = 3600 * consoleRate;

/// An hour of what Unity prints. Side 1 is the same motion half a frame later, in a world that is turned and
/// moved.
std::string consoleHour(int side) {
    static const QTemporaryDir folder;
    std::string path = folder.filePath(QString("%1.log").arg(side)).toStdString();
    if (std::filesystem::exists(path))
        return path;
    std::ofstream file(path, std::ios::binary);
    for (int row = 0; row < consoleRows; ++row) {
        const double t = (row + side / 2.0) / consoleRate;
        const double heading = t / 7 + side;
        file << QString::asprintf(
                    "[Info] t=%.6f pos=(%.4f, %.4f, %.4f) rot=(0.00000, %.5f, 0.00000, %.5f) fov=%.2f\n", t,
                    50 * std::sin(heading) + 9 * side, 2 + std::sin(t), 50 * std::cos(heading),
                    std::sin(heading / 2), std::cos(heading / 2), 60 + std::sin(t / 3))
                    .toStdString();
    }
    return path;
}

void loadConsoleHour(benchmark::State& state) {
    const std::string path = consoleHour(0);
    for ([[maybe_unused]] const auto iteration : state) {
        const Recording recording = openFrames(path, {}, {.convention = Convention::Unity}).recording;
        if (recording.frameCount != consoleRows || recording.columns.size() != 9)
            state.SkipWithError("the log did not load whole");
    }
    state.SetLabel("target: 3 times bareConsoleHour");
}

/// The yardstick: it parses whatever starts as a number does, but checks and keeps nothing.
void bareConsoleHour(benchmark::State& state) {
    const std::string path = consoleHour(0);
    for ([[maybe_unused]] const auto iteration : state) {
        InputFile file(path);
        for (std::string_view block; !(block = file.peek(std::size_t{1} << 16U)).empty();) {
            block = block.substr(0, block.rfind('\n') + 1);
            const char* const end = block.data() + block.size();
            for (const char* at = block.data(); at < end; ++at) {
                double number = 0;
                if (isDigit(*at) || *at == '-')
                    at = std::from_chars(at, end, number).ptr;
                benchmark::DoNotOptimize(number);
            }
            file.skip(block.size());
        }
    }
}

void diffConsoleHours(benchmark::State& state) {
    test::benchmarkProcess(state, {"diff", QString::fromStdString(consoleHour(0)),
                                   QString::fromStdString(consoleHour(1)), "--convention", "unity", "--by",
                                   "time", "--align", "rigid"});
    state.SetLabel("target 2 s");
}

BENCHMARK(loadConsoleHour)->Unit(benchmark::kMillisecond)->UseRealTime()->MinTime(2);
BENCHMARK(bareConsoleHour)->Unit(benchmark::kMillisecond)->UseRealTime()->MinTime(2);
BENCHMARK(diffConsoleHours)->Unit(benchmark::kMillisecond)->UseRealTime();

} // namespace
} // namespace camscope
