#include "scenes/scene_runs.h"

#include "core/model/camera/camera_shapes.h"
#include "core/model/level/contacts.h"

namespace camscope {

std::shared_ptr<const FrameSnapshot> OverlayRuns::secondAt(FrameIndex frame) const {
    if (!second || !second->reaches(frame + secondOffset))
        return nullptr;
    return std::make_shared<const FrameSnapshot>(second->snapshotAt(frame + secondOffset));
}

std::shared_ptr<const FrameSnapshot> OverlayRuns::otherAt(FrameIndex frame) const {
    if (second)
        return secondAt(frame);
    return unedited && unedited->reaches(frame)
               ? std::make_shared<const FrameSnapshot>(unedited->snapshotAt(frame))
               : nullptr;
}

Scene seenThrough(Scene scene, const FrameSnapshot& shown, const FrameSnapshot& other) {
    scene.lens = other.camera().lens(other.after);
    scene.hidden.insert({common::secondCameraLayer, common::ghostLayer});
    // A log has little or nothing of its own to look at.
    if (other.camera().id() != shown.camera().id())
        return scene;
    Shapes shapes = other.camera().shapes(other);
    shapes.levels = scene.shapes->levels;
    if (other.recording->source.scenery.solids.empty())
        shapes.append(shown.recording->source.scenery);
    scene.shapes = std::make_shared<const Shapes>(std::move(shapes));
    return scene;
}

Shapes OverlayRuns::shapesOf(const FrameSnapshot& snapshot, const FrameSnapshot* secondSnapshot) const {
    const CameraModel& camera = snapshot.camera();
    const Lens lens = camera.lens(snapshot.after);
    Shapes shapes = camera.shapes(snapshot);
    if (!levels.empty()) {
        // A leap as long as the view is deep is a cut, which goes through nothing.
        const Point from = snapshot.trail.empty() ? lens.eye : snapshot.trail.back().eye;
        const std::optional<Point> subject = camera.subject(snapshot.after);
        const Point sight = subject.value_or(lens.lookAt) - lens.eye;
        const bool leaps = dot(lens.eye - from, lens.eye - from) > dot(sight, sight);
        contacts::addLevels(shapes, levels, lens, leaps ? std::nullopt : std::optional(from), subject);
    }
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
