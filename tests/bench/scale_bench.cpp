#include "app/sources/opening.h"
#include "app/window/main_window.h"
#include "widgets/plots/scorecard_panel.h"

#include "tests/bench/peak_memory.h"
#include "tests/support/fit_cases.h"
#include "tests/support/path_log.h"

#include <QElapsedTimer>
#include <QTest>

#include <list>

namespace camscope::test {
namespace {

struct Cost {
    double seconds = 0;
    double megabytes = 0;
    double longestSeekMs = 0;
};

double longestSeekMs(benchmark::State& state, Document& document, FrameIndex frameCount) {
    constexpr int seeks = 200;
    std::seed_seq seed{1};
    std::mt19937 random(seed);
    QElapsedTimer clock;
    qint64 longest = 0;
    for (int i = 0; i < seeks; ++i) {
        clock.start();
        document.view().setCursor(static_cast<FrameIndex>(random() % frameCount));
        longest = std::max(longest, clock.nsecsElapsed());
        if (document.snapshot()->frame != document.view().cursor())
            state.SkipWithError("a seek did not reach its frame");
    }
    return static_cast<double>(longest) / 1e6;
}

/// Opens a demo's inputs in the window and edits all of them, each time until the plots, events and scores
/// are there, and then seeks. The window is not shown, so nothing is painted.
Cost costOf(benchmark::State& state, MainWindow& window, const char* demo, const char* edit,
            FrameIndex frameCount) {
    constexpr int patience = 600'000;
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
    addFile(document, {demo, {}, opened});
    const bool isOpen = scores("Unedited");
    document.addEdits({{parseSetting(document.run().camera().schema(), edit)}, {}});
    if (!isOpen || !scores("Edited") || document.run().fault())
        state.SkipWithError("the rig did not get to the end");
    return {.seconds = static_cast<double>(clock.nsecsElapsed()) / 1e9,
            .megabytes = megabytesInUse() - megabytesBefore,
            .longestSeekMs = longestSeekMs(state, document, frameCount)};
}

/// The time is that of ten hours. An hour is the mean of ten runs, half before that run and half after, so
/// that a drift in the machine's speed weighs on both alike.
void tenHours(benchmark::State& state, const char* demo, const char* edit, const char* target) {
    constexpr int hours = 10;
    for ([[maybe_unused]] const auto iteration : state) {
        // All stay open, or each hour would reuse the last one's pages and only the ten hours pay for fresh
        // ones.
        malloc_trim(0);
        std::list<MainWindow> windows;
        Cost hour;
        Cost all;
        for (int run = 0; run < hours; ++run) {
            if (run == hours / 2)
                all = costOf(state, windows.emplace_back(), demo, edit, hours * anHour);
            const Cost one = costOf(state, windows.emplace_back(), demo, edit, anHour);
            hour.seconds += one.seconds / hours;
            hour.megabytes += one.megabytes / hours;
            hour.longestSeekMs = std::max(hour.longestSeekMs, one.longestSeekMs);
        }
        state.SetIterationTime(all.seconds);
        state.counters["hour_s"] = hour.seconds;
        state.counters["hour_MB"] = hour.megabytes;
        state.counters["time_growth"] = all.seconds / hour.seconds;
        state.counters["memory_growth"] = all.megabytes / hour.megabytes;
        state.counters["longest_seek_ms"] = std::max(hour.longestSeekMs, all.longestSeekMs);
    }
    state.SetLabel(target);
}

/// From an edit of frame 0 of an hour until the plots, events and scores have it. Each edit is new, and all
/// stay open, so that each pays for fresh memory.
void editAnHour(benchmark::State& state) {
    std::list<MainWindow> windows;
    for ([[maybe_unused]] const auto iteration : state) {
        Document& document = windows.emplace_back().document();
        const auto awaitAnalysis = [&] {
            QEventLoop loop;
            QObject::connect(&document.analysis(), &AnalysisScheduler::resultChanged, &loop,
                             &QEventLoop::quit);
            loop.exec();
        };
        addFile(document, {"demo:match", {}, {repeatedTo(openSource("demo:match").recording, anHour)}});
        awaitAnalysis();

        QElapsedTimer clock;
        clock.start();
        document.addEdits({{parseSetting(document.run().camera().schema(), "stage.bounds.left=-90")}, {}});
        awaitAnalysis();
        state.SetIterationTime(static_cast<double>(clock.nsecsElapsed()) / 1e9);
        if (!windows.back().findChild<ScorecardPanel*>()->text().contains("Edited"))
            state.SkipWithError("the scores did not follow the edit");
    }
    state.SetLabel("target 1 s");
}

BENCHMARK(editAnHour)->Iterations(5)->UseManualTime()->Unit(benchmark::kMillisecond);

void once(benchmark::internal::Benchmark* benchmark) {
    benchmark->Iterations(1)->UseManualTime()->Unit(benchmark::kSecond);
}

BENCHMARK_CAPTURE(tenHours, match, "demo:match", "stage.bounds.left=-90", "target 250 MB, 11 times, 16 ms")
    ->Apply(once);
BENCHMARK_CAPTURE(tenHours, boss, "demo:boss", "transfer.z=400", "target 11 times, 16 ms")->Apply(once);
BENCHMARK_CAPTURE(tenHours, room, "demo:room", "room.2.camera_byte=6", "target 11 times, 16 ms")->Apply(once);

} // namespace
} // namespace camscope::test
