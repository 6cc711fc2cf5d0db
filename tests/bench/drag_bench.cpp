#include "app/sources/opening.h"
#include "app/window/main_window.h"
#include "scenes/world_view.h"
#include "widgets/inspector/inspector.h"

#include "tests/bench/shared_file.h"
#include "tests/support/fit_cases.h"
#include "tests/support/path_log.h"

#include <QElapsedTimer>
#include <QThread>

namespace camscope::test {
namespace {

/// From a move of the mouse until the cursor's frame has the dragged bound. The drag acts on every frame and
/// the cursor is on the last, which is the most work that there can be. The window is not shown, so nothing
/// is painted.
void dragAtTheEnd(benchmark::State& state, FrameIndex frameCount, const char* target) {
    const std::string replay = sharedFile(state, "replays/v2.0.slp");
    if (replay.empty())
        return;
    MainWindow window;
    Document& document = window.document();
    addFile(document, {replay, {}, {repeatedTo(openSource(replay).recording, frameCount)}});
    document.view().setCursor(maxFrameCount);
    window.findChild<Inspector*>()->setScope(Inspector::Scope::Everywhere);
    WorldView& world = *window.findChild<WorldView*>();
    HandleTool& tool = world.handles();
    const bool isReady =
        QTest::qWaitFor([&] { return document.run().finished() && !tool.offered().empty(); }, 60'000);
    const QPointF from =
        isReady ? world.positionOf(tool.offered().front().at).value_or(QPointF()) : QPointF();
    if (!tool.grab(from)) {
        state.SkipWithError("there was no handle to drag");
        return;
    }

    qint64 maxBlock = 0;
    const auto timed = [&](const auto& work) {
        QElapsedTimer timer;
        timer.start();
        work();
        maxBlock = std::max(maxBlock, timer.nsecsElapsed());
    };
    int moves = 0;
    for ([[maybe_unused]] const auto iteration : state) {
        const std::weak_ptr<const FrameSnapshot> shown = document.snapshot();
        const QDeadlineTimer patience(10'000);
        timed([&] { tool.drag(from + QPointF(0, ++moves % 2 == 0 ? 5 : 10)); });
        while (document.snapshot() == shown.lock() && !patience.hasExpired()) {
            QThread::usleep(500);
            timed([] { QCoreApplication::processEvents(); });
        }
        if (document.snapshot() == shown.lock())
            state.SkipWithError("the drag never reached the cursor");
    }
    state.counters["longest_block_ms"] = static_cast<double>(maxBlock) / 1e6;
    state.SetLabel(target);
}

BENCHMARK_CAPTURE(dragAtTheEnd, of_10000_frames, 10'000, "target 16 ms")
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(dragAtTheEnd, of_an_hour, anHour, "target 300 ms")
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);

} // namespace
} // namespace camscope::test
