#include "camscope/app/main_window.h"
#include "camscope/widgets/scorecard_panel.h"

#include "bench/peak_memory.h"
#include "support/fit_cases.h"
#include "support/path_log.h"

#include <QElapsedTimer>

namespace camscope::test {
namespace {

/// Opens `hours` of a demo's inputs in the window and edits all of it, each time until the plots, events and
/// scores are there, and then seeks. The window is not shown, so nothing is painted.
void longRecording(benchmark::State& state, const char* demo, const char* edit) {
    constexpr int patience = 600'000;
    constexpr int seeks = 200;
    const auto frameCount = static_cast<FrameIndex>(state.range(0) * anHour);
    MainWindow window;
    Document& document = window.document();
    const auto scores = [&](const char* column) {
        return QTest::qWaitFor([&] { return window.findChild<ScorecardPanel*>()->text().contains(column); },
                               patience);
    };
    const double megabytesBefore = megabytesInUse();
    Opened opened = openSource(demo);
    opened.recording = repeatedTo(std::move(opened.recording), frameCount);

    QElapsedTimer clock;
    clock.start();
    for ([[maybe_unused]] const auto iteration : state) {
        window.files().show({{demo, {}, opened}}, {});
        const bool isOpen = scores("Unedited");
        document.addEdits({{parseSetting(document.run().rig().schema(), edit)}, {}});
        if (!isOpen || !scores("Edited") || document.run().fault())
            state.SkipWithError("the rig did not get to the end");
    }
    const std::array<double, 2> cost{static_cast<double>(clock.nsecsElapsed()),
                                     megabytesInUse() - megabytesBefore};

    std::seed_seq seed{1};
    std::mt19937 random(seed);
    qint64 longestSeek = 0;
    for (int i = 0; i < seeks; ++i) {
        clock.start();
        document.setCursor(static_cast<FrameIndex>(random() % frameCount));
        longestSeek = std::max(longestSeek, clock.nsecsElapsed());
        if (document.moment()->frame != document.cursor())
            state.SkipWithError("a seek did not reach its frame");
    }
    state.counters["held_MB"] = cost[1];
    state.counters["longest_seek_ms"] = static_cast<double>(longestSeek) / 1e6;

    static std::map<std::string, std::array<double, 2>> costOfAnHour;
    if (state.range(0) == 1) {
        costOfAnHour[demo] = cost;
        state.SetLabel(std::string_view(demo) == "demo:match" ? "target 250 MB, 16 ms" : "target 16 ms");
    } else if (costOfAnHour.contains(demo)) {
        state.counters["time_growth"] = cost[0] / costOfAnHour[demo][0];
        state.counters["memory_growth"] = cost[1] / costOfAnHour[demo][1];
        state.SetLabel("target 11 times, 16 ms");
    }
}

void hourAndTenHours(benchmark::internal::Benchmark* benchmark) {
    benchmark->ArgName("hours")->Arg(1)->Arg(10)->Iterations(1)->UseRealTime()->Unit(benchmark::kSecond);
}

BENCHMARK_CAPTURE(longRecording, match, "demo:match", "stage.bounds.left=-90")->Apply(hourAndTenHours);
BENCHMARK_CAPTURE(longRecording, boss, "demo:boss", "transfer.z=400")->Apply(hourAndTenHours);
BENCHMARK_CAPTURE(longRecording, room, "demo:room", "room.2.camera_byte=6")->Apply(hourAndTenHours);

} // namespace
} // namespace camscope::test
