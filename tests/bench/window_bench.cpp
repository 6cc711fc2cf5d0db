#include "app/sources/opening.h"
#include "app/window/main_window.h"

#include "tests/bench/shared_file.h"

#include <QAction>
#include <QApplication>
#include <QWindow>

namespace camscope::test {
namespace {

/// From the request to the moment when every panel and view has the cursor's new frame; painting is left out.
/// The cursor is on a replay's last frame, so an edit from frame 0 is the most work that there can be.
void editAtCursor(benchmark::State& state, bool isFromStart) {
    const std::string replay = sharedFile(state, "replays/v2.0.slp");
    if (replay.empty())
        return;
    MainWindow window;
    Document& document = window.document();
    LoadedFiles({replay}).openIn(document);
    document.view().setCursor(maxFrameCount);
    const FieldId field = document.run().camera().schema().require("stage.bounds.left").id;
    const FrameRange frames{isFromStart ? 0 : document.view().cursor(), FrameRange::open};

    const Gesture drag = newGesture();
    float bound = -100;
    for ([[maybe_unused]] const auto iteration : state) {
        bound -= 0.01F;
        document.addEdits({{{field, Value::ofFloat(bound), frames}}, {}, drag});
        if (document.snapshot()->after.get(document.run().camera().schema()[field]) != Value::ofFloat(bound))
            state.SkipWithError("the edit had not reached the cursor");
    }
    state.SetLabel("target 16 ms");
}

/// Counts the pictures that each 3D view draws: it draws one for each update request, there and then.
class PictureCounter : public QObject {
public:
    std::map<const QObject*, int> counts;

    bool eventFilter(QObject* watched, QEvent* event) override {
        const auto* window = qobject_cast<QWindow*>(watched);
        if (event->type() == QEvent::UpdateRequest && window != nullptr &&
            window->surfaceType() == QSurface::OpenGLSurface)
            ++counts[watched];
        return false;
    }
};

void playback(benchmark::State& state) {
    constexpr int seconds = 10;
    const std::string replay = sharedFile(state, "replays/v2.0.slp");
    if (replay.empty())
        return;
    MainWindow window;
    window.resize(1440, 900);
    window.show();
    LoadedFiles({.file = replay, .frame = 600}).openIn(window.document());
    QTest::qWait(2000);

    PictureCounter counter;
    qApp->installEventFilter(&counter);
    window.findChild<QAction*>("play")->trigger();
    for ([[maybe_unused]] const auto iteration : state) {
        QEventLoop loop;
        QTimer::singleShot(seconds * 1000, Qt::PreciseTimer, &loop, &QEventLoop::quit);
        loop.exec();
    }
    if (counter.counts.size() != 2) {
        state.SkipWithError("the two views did not both draw");
        return;
    }
    state.counters["frames_a_second"] =
        std::min(counter.counts.begin()->second, counter.counts.rbegin()->second) / double{seconds};
    state.SetLabel("target 30");
}

BENCHMARK(playback)->Iterations(1)->UseRealTime()->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(editAtCursor, from_here, false)->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(editAtCursor, from_frame_0, true)->UseRealTime()->Unit(benchmark::kMillisecond);

} // namespace
} // namespace camscope::test
