#include "camscope/formats/open.h"
#include "camscope/model/simulate.h"
#include "core/analysis/score/run_summary.h"

#include "tests/bench/peak_memory.h"
#include "tests/support/fit_cases.h"
#include "tests/support/path_log.h"

#include <benchmark/benchmark.h>

namespace camscope::test {
namespace {

constexpr std::array<std::string_view, 3> otherValues{"stage.track_ratio=1.37", "stage.track_smooth=2.3",
                                                      "tuning.eye_rate=0.083"};

Recording matchOf(std::int64_t frames) {
    return repeatedTo(openSource("demo:match").recording, static_cast<FrameIndex>(frames));
}

/// With noise no fit is exact, so the whole search runs.
void fitThree(benchmark::State& state) {
    const Recording inputs = matchOf(state.range(0));
    Recording trace = recordRun(inputs, parseSettings(inputs.schema(), otherValues));
    std::seed_seq seed{1};
    std::mt19937 random(seed);
    if (state.range(1) != 0)
        trace = withNoise(std::move(trace), 0.1, random);
    const FitProblem problem =
        problemOf(trace, {"stage.track_ratio", "stage.track_smooth", "tuning.eye_rate"});
    for ([[maybe_unused]] const auto round : state)
        state.counters["error"] = fit(problem).error;
    state.SetLabel(state.range(0) == 600 ? "target 2000 ms" : "");
}

/// The time is the edited pass's. The memory is that of the inputs and both passes' results.
void summarizeHour(benchmark::State& state) {
    const double megabytesBefore = megabytesInUse();
    const auto hour = std::make_shared<const Recording>(matchOf(anHour));
    const EditList edits = parseSettings(hour->schema(), otherValues);
    const RunSummaryPtr unedited = summarizeRun(hour);
    for ([[maybe_unused]] const auto round : state) {
        const RunSummaryPtr edited = summarizeRun(hour, edits, {}, {unedited});
        state.counters["held_MB"] = megabytesInUse() - megabytesBefore;
    }
    state.SetLabel("target 250 MB");
}

void scorecardOfHour(benchmark::State& state) {
    const RunSummaryPtr hour = summarizeRun(std::make_shared<const Recording>(matchOf(anHour)));
    for ([[maybe_unused]] const auto round : state)
        benchmark::DoNotOptimize(hour->scores.over({1, anHour - 2}));
}

BENCHMARK(fitThree)
    ->ArgNames({"frames", "noise"})
    ->ArgsProduct({{600, anHour}, {0, 1}})
    ->Unit(benchmark::kMillisecond);
BENCHMARK(summarizeHour)->Unit(benchmark::kMillisecond);
BENCHMARK(scorecardOfHour)->Unit(benchmark::kMicrosecond);

} // namespace
} // namespace camscope::test
