#include "core/analysis/events/events.h"
#include "core/formats/level/level_file.h"
#include "scenes/lens_view.h"
#include "scenes/scene_runs.h"
#include "scenes/world_viewer.h"

#include "tests/support/follow_scene.h"
#include "tests/support/support.h"

#include <QTemporaryDir>

#include <benchmark/benchmark.h>

namespace camscope::test {
namespace {

/// A subject that steps keeps every rule busy. A near plane is logged, so that it is checked too.
std::string faultyLog(double seconds) {
    std::string log = FollowScene{.frameRate = 144, .seconds = seconds, .tickRate = 60, .stops = true}.log();
    std::string withNear;
    for (const char c : log.erase(0, log.find("frame")))
        withNear += c != '\n'                                  ? std::string_view(&c, 1)
                    : withNear.find('\n') == std::string::npos ? ",near\n"
                                                               : ",0.3\n";
    return withNear;
}

Levels terrainLevels(std::int64_t triangles) {
    return triangles == 0
               ? Levels()
               : Levels{std::make_shared<const Level>("terrain", terrainOf(static_cast<int>(triangles)))};
}

void diagnoseHour(benchmark::State& state) {
    static const Recording hour = parseTrace(faultyLog(3600));
    const Levels levels = terrainLevels(state.range(0));
    for ([[maybe_unused]] const auto iteration : state)
        state.counters["events"] = static_cast<double>(walkRun(hour, {}, {}, {}, levels).events.size());
    state.SetLabel(levels.empty() ? "target 1 s" : "target 5 s");
}

void loadMillionTriangles(benchmark::State& state) {
    const QTemporaryDir folder;
    const std::string path = folder.filePath("terrain.obj").toStdString();
    writeFile(path, objTextOf(terrainOf(1'000'000)));
    for ([[maybe_unused]] const auto iteration : state)
        benchmark::DoNotOptimize(loadLevel(path));
    state.SetLabel("target 3 s");
}

/// From the frame's number to both views' draw lists.
void composeLevelFrame(benchmark::State& state) {
    SceneRuns runs = SceneRuns::of(std::make_shared<const Recording>(parseTrace(faultyLog(30))), {});
    runs.overlays.levels = terrainLevels(state.range(0));
    GlyphAtlas atlas;
    atlas.prepare(QFont(), 1);
    DrawList list;
    WorldViewer viewer;
    viewer.setFollowing(true);
    viewer.resize({720, 450});
    FrameIndex frame = 0;
    for ([[maybe_unused]] const auto iteration : state) {
        frame = (frame + 7) % runs.run.recording()->frameCount;
        const FrameSnapshot snapshot = runs.snapshotAt(frame);
        Scene scene;
        scene.shapes = std::make_shared<const Shapes>(runs.shapesOf(snapshot));
        scene.lens = snapshot.camera().lens(snapshot.after);
        viewer.setScene(scene);
        viewer.frameAll();
        Canvas world(list, atlas, {720, 450}, 1);
        viewer.paint(world);
        hideOutsideLayers(scene);
        Canvas lens(list, atlas, {720, 405}, 1);
        paintThroughLens(lens, scene, {});
    }
    state.SetLabel("target 3 ms");
}

BENCHMARK(diagnoseHour)->Arg(0)->Arg(1'000'000)->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK(loadMillionTriangles)->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK(composeLevelFrame)->Arg(100'000)->Arg(4'900'000)->MinTime(1)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace camscope::test
