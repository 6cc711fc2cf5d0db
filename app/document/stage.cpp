#include "app/document/stage.h"

#include "core/model/camera/camera_shapes.h"

namespace camscope {

std::shared_ptr<const FrameSnapshot> Companions::secondAt(FrameIndex frame) const {
    if (!second || !second->reaches(frame + secondOffset))
        return nullptr;
    return std::make_shared<const FrameSnapshot>(second->snapshotAt(frame + secondOffset));
}

Shapes Companions::shapesOf(const FrameSnapshot& snapshot, const FrameSnapshot* secondSnapshot) const {
    const Rig& rig = snapshot.rig();
    const Lens lens = rig.lens(snapshot.after);
    Shapes shapes = rig.shapes(snapshot);
    if (unedited && snapshot.frame < unedited->computed())
        addGhost(shapes, lens, unedited->rig().lens(unedited->snapshotAt(snapshot.frame).after));
    if (secondSnapshot != nullptr)
        addSecondCamera(shapes, lens, secondSnapshot->rig().lens(secondSnapshot->after));
    return shapes;
}

Stage Stage::of(RecordingPtr recording, EditList edits) {
    Stage stage{Run(recording, std::move(edits))};
    if (!stage.run.edits().empty()) {
        const auto unedited = std::make_shared<Run>(std::move(recording));
        unedited->advanceThrough(FrameRange::open);
        stage.companions.unedited = unedited;
    }
    return stage;
}

FrameSnapshot Stage::snapshotAt(FrameIndex frame) {
    run.advanceThrough(frame);
    return run.snapshotAt(frame);
}

Shapes Stage::shapesOf(const FrameSnapshot& snapshot) const {
    return companions.shapesOf(snapshot, companions.secondAt(snapshot.frame).get());
}

} // namespace camscope
