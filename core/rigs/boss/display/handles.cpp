#include "core/rigs/boss/display/handles.h"

#include "core/rigs/boss/display/legend.h"
#include "core/rigs/boss/fields.h"
#include "core/rigs/boss/lens.h"
#include "core/rigs/boss/placement.h"

namespace camscope::boss {
namespace {

std::vector<Handle::Axis> overGround(const FrameSnapshot& snapshot, const Vec4& position) {
    return {axisOf(snapshot, {1, 0, 0}, {&position.x}), axisOf(snapshot, {0, 1, 0}, {&position.y})};
}

void addMoveTransfer(const FrameSnapshot& snapshot, std::vector<Handle>& handles) {
    const Vec4& offset = snapshot.before.as<Frame>().state.cam.moveTransfer;
    const auto& frame = snapshot.after.as<Frame>();

    // An edit is written before the step, so while the zoom is moving the handles are a frame behind the eye.
    BossCam cam = frame.state.cam;
    cam.moveTransfer = offset;
    const Placement placed = place(frame.parameters, frame.state.player.pos, cam);
    const Point eye = toPoint(placed.camera.eye);
    const Point back = -facing(toDouble(cam.chase.heading) + (placed.bare ? 0 : toDouble(cam.sway)));

    const Style style{layer::range, legend::range, groupOf(snapshot.camera().schema(), moveTransferGroup)};
    handles.push_back({.name = "MoveTransfer, distance",
                       .style = style,
                       .at = {eye.x, eye.y, toPoint(frame.state.player.pos).z},
                       .axes = {axisOf(snapshot, back, {&offset.y})}});
    handles.push_back({.name = "MoveTransfer, height",
                       .style = style,
                       .at = eye,
                       .axes = {axisOf(snapshot, axes.up, {&offset.z})}});
}

} // namespace

void addFrameHandles(const FrameSnapshot& snapshot, std::vector<Handle>& handles) {
    const auto& before = snapshot.before.as<Frame>();
    const State& state = snapshot.after.as<Frame>().state;
    if (isRunning(before.parameters, state) && !state.cam.lock)
        addMoveTransfer(snapshot, handles);

    const GroupId player = groupOf(snapshot.camera().schema(), playerGroup);
    const bool walks = before.parameters.playerWalks;
    handles.push_back({.name = snapshot.nameOf(player) + ", position",
                       .style = {layer::figures, legend::player, player},
                       .at = toPoint(walks ? state.player.pos : before.inputs.player),
                       .axes = overGround(snapshot, walks ? before.state.player.pos : before.inputs.player),
                       .nature = walks ? Handle::Nature::Start : Handle::Nature::Motion});

    const GroupId boss = groupOf(snapshot.camera().schema(), bossGroup);
    handles.push_back({.name = snapshot.nameOf(boss) + ", position",
                       .style = {layer::figures, legend::boss, boss},
                       .at = toPoint(before.inputs.boss),
                       .axes = overGround(snapshot, before.inputs.boss),
                       .nature = Handle::Nature::Motion});
}

} // namespace camscope::boss
