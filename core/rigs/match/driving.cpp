#include "core/rigs/match/driving.h"

#include <algorithm>

namespace camscope::match {
namespace {

/// About a fast fighter's run, in units a frame.
constexpr float speed = 2.2F;

void move(SubjectInputs& subject, Stick stick) {
    const Vec3f step{stick.x * speed, stick.y * speed, 0};
    subject.pos = subject.pos + step;
    subject.bonePos = subject.bonePos + step;
    if (stick.x * subject.facingDir < 0) {
        subject.facingDir = -subject.facingDir;
        Extents& ext = subject.targetExt;
        ext = {-ext.right, -ext.left, ext.top, ext.bottom, ext.radius};
    }
}

SubjectMode nextMode(SubjectMode mode) {
    if (mode == SubjectMode::Inactive)
        return SubjectMode::Auto;
    return mode == SubjectMode::Auto ? SubjectMode::Active : SubjectMode::Inactive;
}

} // namespace

void driveFrame(const Controls& controls, std::optional<int> chosen, Frame& frame) {
    Inputs& inputs = frame.inputs;
    inputs.cstickY = std::clamp(controls.right.y, -1.0F, 1.0F);
    inputs.snap = controls.pressed(Control::East);

    // The game's quakes are animations in its stage files. This stand-in swings to and fro.
    const float swing = inputs.quake.x > 0 ? -1 : 1;
    inputs.quake = controls.held(Control::South) ? Vec2{0.8F * swing, -0.6F * swing} : Vec2{};

    auto* subject = std::ranges::find_if(inputs.subjects, &SubjectInputs::present);
    if (chosen && inputs.subjects[*chosen].present)
        subject = &inputs.subjects[*chosen];
    if (subject == inputs.subjects.end())
        return;
    move(*subject, controls.left);
    if (controls.pressed(Control::West))
        subject->mode = nextMode(subject->mode);
}

} // namespace camscope::match
