#include "camscope/rigs/boss/handles.h"

#include "camscope/rigs/boss/fields.h"
#include "camscope/rigs/boss/legend.h"
#include "camscope/rigs/boss/lens.h"
#include "camscope/rigs/boss/placement.h"

namespace camscope::boss {
namespace {

std::vector<Handle::Axis> overGround(const Moment& moment, const Vec4& position) {
    return {axisOf(moment, {1, 0, 0}, {&position.x}), axisOf(moment, {0, 1, 0}, {&position.y})};
}

void addMoveTransfer(const Moment& moment, std::vector<Handle>& handles) {
    const Vec4& offset = moment.before.as<Frame>().state.cam.moveTransfer;
    const auto& frame = moment.after.as<Frame>();

    // An edit is written before the step, so while the zoom is moving the handles are a frame behind the eye.
    BossCam cam = frame.state.cam;
    cam.moveTransfer = offset;
    const Placement placed = place(frame.parameters, frame.state.player.pos, cam);
    const Point eye = toPoint(placed.camera.eye);
    const Point back = -facing(toDouble(cam.chase.heading) + (placed.bare ? 0 : toDouble(cam.sway)));

    const Style style{&layer::range, &meaning::range, groupOf(moment.rig().schema(), moveTransferGroup)};
    handles.push_back({.name = "MoveTransfer, distance",
                       .style = style,
                       .at = {eye.x, eye.y, toPoint(frame.state.player.pos).z},
                       .axes = {axisOf(moment, back, {&offset.y})}});
    handles.push_back({.name = "MoveTransfer, height",
                       .style = style,
                       .at = eye,
                       .axes = {axisOf(moment, axes.up, {&offset.z})}});
}

} // namespace

void addFrameHandles(const Moment& moment, std::vector<Handle>& handles) {
    const auto& before = moment.before.as<Frame>();
    const State& state = moment.after.as<Frame>().state;
    if (isRunning(before.parameters, state) && !state.cam.lock)
        addMoveTransfer(moment, handles);

    const GroupId player = groupOf(moment.rig().schema(), playerGroup);
    const bool walks = before.parameters.playerWalks;
    handles.push_back({.name = moment.nameOf(player) + ", position",
                       .style = {&layer::figures, &meaning::player, player},
                       .at = toPoint(walks ? state.player.pos : before.inputs.player),
                       .axes = overGround(moment, walks ? before.state.player.pos : before.inputs.player),
                       .nature = walks ? Handle::Nature::Start : Handle::Nature::Motion});

    const GroupId boss = groupOf(moment.rig().schema(), bossGroup);
    handles.push_back({.name = moment.nameOf(boss) + ", position",
                       .style = {&layer::figures, &meaning::boss, boss},
                       .at = toPoint(before.inputs.boss),
                       .axes = overGround(moment, before.inputs.boss),
                       .nature = Handle::Nature::Motion});
}

} // namespace camscope::boss
