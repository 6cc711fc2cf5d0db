#include "camscope/app/stage.h"

#include "camscope/model/camera_shapes.h"

namespace camscope {

std::shared_ptr<const Moment> Companions::secondAt(FrameIndex frame) const {
    if (!second || !second->reaches(frame + secondOffset))
        return nullptr;
    return std::make_shared<const Moment>(second->momentAt(frame + secondOffset));
}

Shapes Companions::shapesOf(const Moment& moment, const Moment* secondMoment) const {
    const Rig& rig = moment.rig();
    const Lens lens = rig.lens(moment.after);
    Shapes shapes = rig.shapes(moment);
    if (unedited && moment.frame < unedited->computed())
        addGhost(shapes, lens, unedited->rig().lens(unedited->momentAt(moment.frame).after));
    if (secondMoment != nullptr)
        addSecondCamera(shapes, lens, secondMoment->rig().lens(secondMoment->after));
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

Moment Stage::momentAt(FrameIndex frame) {
    run.advanceThrough(frame);
    return run.momentAt(frame);
}

Shapes Stage::shapesOf(const Moment& moment) const {
    return companions.shapesOf(moment, companions.secondAt(moment.frame).get());
}

} // namespace camscope
