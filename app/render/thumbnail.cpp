#include "app/render/thumbnail.h"

#include "app/render/picture_files.h"

namespace camscope {

QImage thumbnailOf(const DemoInfo& demo, QSize size) {
    SceneRuns runs = SceneRuns::of(std::make_shared<const Recording>(loadDemo(demo.location)), {});
    runs.overlays.levels = demoLevels(demo.location);
    const CameraModel& camera = runs.run.camera();
    Scene look;
    look.hidden = {common::labelsLayer};
    for (const Layer& layer : camera.layers()) {
        if (!layer.shownAtFirst)
            look.hidden.insert(layer);
    }
    const FrameIndex frame = demo.suggestion ? demo.suggestion->frame : 0;
    const Scene scene = sceneOf(runs, runs.snapshotAt(frame), look);
    WorldViewer viewer;
    viewer.setFollowing(camera.info().worldFollows);
    viewer.setScene(scene);
    viewer.reset();
    // The middle of a larger picture, since a view leaves much room round what it frames.
    const QSize larger = size * 3;
    return OffscreenRenderer(ViewKind::World, viewer, larger, 1.6)
        .take(scene)
        .copy(size.width() / 2, size.height() / 2, 2 * size.width(), 2 * size.height());
}

} // namespace camscope
