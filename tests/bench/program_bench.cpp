#include "core/program/program.h"

#include "tests/support/support.h"

#include <benchmark/benchmark.h>
#include <fmt/format.h>

namespace camscope::test {
namespace {

/// From an edit to the whole of its result: starting the program, 10,000 requests, and reading the answers.
void programRerun(benchmark::State& state, const std::string& command, const char* target) {
    std::string text = "frame,in.player.x,in.player.y,in.player.z\n";
    for (int frame = 0; frame < 10'000; ++frame)
        text += fmt::format("{},{:.4f},0,{:.4f}\n", frame, 20 * std::sin(frame / 90.0), frame / 17.0);
    const program::Program program({command, sourcePath("examples").string()}, parseTrace(text));
    const EditList edits = parseEdits(program.inputs(), {"0..:lag=0.7"});
    for ([[maybe_unused]] const auto iteration : state)
        benchmark::DoNotOptimize(program.runWhole(edits, 10'000));
    state.SetLabel(target);
}

BENCHMARK_CAPTURE(programRerun, c, "'" CAMSCOPE_C_EXAMPLE "'", "target 150 ms")
    ->Unit(benchmark::kMillisecond)
    ->UseRealTime();
BENCHMARK_CAPTURE(programRerun, python, "python3 follow_camera.py", "target 1000 ms")
    ->Unit(benchmark::kMillisecond)
    ->UseRealTime();

} // namespace
} // namespace camscope::test
