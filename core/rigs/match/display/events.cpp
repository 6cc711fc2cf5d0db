#include "core/rigs/match/display/events.h"

#include "core/rigs/match/rig.h"
#include "core/rigs/match/step.h"

#include <algorithm>

namespace camscope::match {
namespace {

void noteLimits(const Stage& stage, const Aim& aim, EventNotes& notes) {
    const auto clampIf = [&](bool acted, std::string_view text) {
        if (acted)
            notes.push_back({EventKind::Clamp, text});
    };
    clampIf(aim.pushes.left != 0, "The left bound pushes the view");
    clampIf(aim.pushes.right != 0, "The right bound pushes the view");
    clampIf(aim.pushes.top != 0, "The top bound pushes the view");
    clampIf(aim.pushes.bottom != 0, "The bottom bound pushes the view");
    clampIf(aim.yaw != aim.wantedYaw, "The yaw is at its limit");
    clampIf(aim.heldPitch != aim.wantedPitch, "The pitch is at its limit");
    const float fit = std::max(aim.fitX, aim.fitY);
    clampIf(fit < stage.minDepth, "The eye is at its nearest");
    clampIf(fit > stage.maxDepth, "The eye is at its farthest");
}

/// The edge of the 640 × 480 picture that `screen` is farthest beyond.
std::string_view sideOf(Vec2 screen) {
    const float sideways = std::max(-screen.x, screen.x - 640);
    if (sideways >= std::max(-screen.y, screen.y - 480))
        return screen.x < 320 ? "off the left edge" : "off the right edge";
    return screen.y < 240 ? "off the top edge" : "off the bottom edge";
}

} // namespace

void noteFrame(const Frame& before, const Frame& after, EventNotes& notes) {
    const Stage& stage = after.parameters.stage;
    const State& state = after.state;
    if (after.inputs.snap)
        notes.push_back({EventKind::Snap, "The view jumps to its targets"});
    if (state.shake.x != 0 || state.shake.y != 0)
        notes.push_back({EventKind::Quake, "The view shakes"});
    if (const Intermediates intermediates = intermediatesOf(before); !intermediates.held)
        noteLimits(stage, intermediates.aim, notes);
    if (state.main.smoothEye.y + state.shake.y < stage.eyeFloor)
        notes.push_back({EventKind::Clamp, "The eye is raised to its floor"});

    for (int slot = 0; slot < maxSubjects; ++slot) {
        const SubjectState& subject = state.subjects[slot];
        if (!subject.present)
            continue;
        if (subject.verdict == Verdict::LockedOut)
            notes.push_back({EventKind::Lockout, "left the Auto zone", subjectGroup(slot)});
        if (!subject.onScreen)
            notes.push_back({EventKind::OffScreen, sideOf(subject.screen), subjectGroup(slot)});
    }
}

} // namespace camscope::match
