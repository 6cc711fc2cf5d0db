#include "app/sources/opening.h"
#include "app/window/main_window.h"
#include "core/model/camera/eye_path.h"
#include "scenes/path_painter.h"
#include "scenes/render/glyph_atlas.h"
#include "scenes/render/projector.h"

#include "tests/bench/shared_file.h"
#include "tests/support/follow_scene.h"

#include <QAction>
#include <QApplication>
#include <QTemporaryDir>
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

void play(benchmark::State& state, const OpenRequest& request, bool hasTwoLenses) {
    constexpr int seconds = 10;
    MainWindow window;
    window.resize(1440, 900);
    window.show();
    LoadedFiles(request).openIn(window.document());
    if (hasTwoLenses) {
        const FieldId field = window.document().recording().schema().require("stage.bounds.left").id;
        window.document().addEdits({{{field, Value::ofFloat(-90), {}}}, {}});
        window.findChild<QAction*>("sideBySide")->trigger();
    }
    QTest::qWait(2000);

    PictureCounter counter;
    qApp->installEventFilter(&counter);
    window.findChild<QAction*>("play")->trigger();
    for ([[maybe_unused]] const auto iteration : state) {
        QEventLoop loop;
        QTimer::singleShot(seconds * 1000, Qt::PreciseTimer, &loop, &QEventLoop::quit);
        loop.exec();
    }
    if (counter.counts.size() != (hasTwoLenses ? 3 : 2)) {
        state.SkipWithError("the views did not all draw");
        return;
    }
    state.counters["frames_a_second"] =
        std::ranges::min_element(counter.counts, {}, [](const auto& count) { return count.second; })->second /
        double{seconds};
}

void playback(benchmark::State& state, bool hasTwoLenses) {
    if (const std::string replay = sharedFile(state, "replays/v2.0.slp"); !replay.empty())
        play(state, {.file = replay, .frame = 600}, hasTwoLenses);
    state.SetLabel("target 30");
}

void levelPlayback(benchmark::State& state) {
    const QTemporaryDir folder;
    const std::string log = folder.filePath("run.csv").toStdString();
    const std::string level = folder.filePath("terrain.obj").toStdString();
    writeFile(log, FollowScene{.frameRate = 144, .seconds = 30}.log());
    writeFile(level, objTextOf(terrainOf(100'000)));
    play(state, {.file = log, .levels = {level}}, false);
    state.SetLabel("target 15");
}

/// Turning the path into vertices, which is done for each picture of the world view.
void pathOfAnHour(benchmark::State& state) {
    std::vector<Point> eyes(216'000);
    for (std::size_t i = 0; i < eyes.size(); ++i) {
        const auto frame = static_cast<double>(i);
        eyes[i] = {100 * std::sin(frame / 97), 60 * std::sin(frame / 61), 100 * std::cos(frame / 131)};
    }
    Scene scene;
    scene.path = std::make_shared<const EyePath>(std::move(eyes), EventList());
    scene.frame = 100'000;
    const QSizeF size(800, 500);
    const Projector projector({{0, 0, 400}, {}, {1, 0, 0}, {0, 1, 0}, {0, 0, -1}, 0.5F, 0.3F}, size);
    DrawList list;
    GlyphAtlas atlas;
    for ([[maybe_unused]] const auto iteration : state) {
        Canvas canvas(list, atlas, size, 1);
        paintPath(canvas, projector, scene);
    }
    state.SetLabel("target 5 ms");
}

BENCHMARK(levelPlayback)->Iterations(1)->UseRealTime()->Unit(benchmark::kSecond);
BENCHMARK(pathOfAnHour)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(playback, one_lens, false)->Iterations(1)->UseRealTime()->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(playback, two_lenses, true)->Iterations(1)->UseRealTime()->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(editAtCursor, from_here, false)->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(editAtCursor, from_frame_0, true)->UseRealTime()->Unit(benchmark::kMillisecond);

} // namespace
} // namespace camscope::test
