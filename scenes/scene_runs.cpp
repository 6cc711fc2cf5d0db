#include "scenes/scene_runs.h"

#include "core/model/camera/camera_shapes.h"

namespace camscope {

std::shared_ptr<const FrameSnapshot> OverlayRuns::secondAt(FrameIndex frame) const {
    if (!second || !second->reaches(frame + secondOffset))
        return nullptr;
    return std::make_shared<const FrameSnapshot>(second->snapshotAt(frame + secondOffset));
}

Shapes OverlayRuns::shapesOf(const FrameSnapshot& snapshot, const FrameSnapshot* secondSnapshot) const {
    const CameraModel& camera = snapshot.camera();
    const Lens lens = camera.lens(snapshot.after);
    Shapes shapes = camera.shapes(snapshot);
    if (unedited && snapshot.frame < unedited->computed())
        addGhost(shapes, lens, unedited->camera().lens(unedited->snapshotAt(snapshot.frame).after));
    if (secondSnapshot != nullptr)
        addSecondCamera(shapes, lens, secondSnapshot->camera().lens(secondSnapshot->after));
    return shapes;
}

SceneRuns SceneRuns::of(RecordingPtr recording, EditList edits) {
    SceneRuns runs{Run(recording, std::move(edits))};
    if (!runs.run.edits().empty()) {
        const auto unedited = std::make_shared<Run>(std::move(recording));
        unedited->advanceThrough(FrameRange::open);
        runs.overlays.unedited = unedited;
    }
    return runs;
}

FrameSnapshot SceneRuns::snapshotAt(FrameIndex frame) {
    run.advanceThrough(frame);
    return run.snapshotAt(frame);
}

Shapes SceneRuns::shapesOf(const FrameSnapshot& snapshot) const {
    return overlays.shapesOf(snapshot, overlays.secondAt(snapshot.frame).get());
}

} // namespace camscope
