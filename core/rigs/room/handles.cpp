#include "camscope/rigs/room/handles.h"

#include "camscope/rigs/room/box_world.h"
#include "camscope/rigs/room/drawing.h"
#include "camscope/rigs/room/fields.h"
#include "camscope/rigs/room/legend.h"
#include "camscope/rigs/room/lens.h"
#include "camscope/rigs/room/rig.h"

namespace camscope::room {
namespace {

struct Dimension {
    Word Vector::*part;
    Point direction;
    const char* lowFace;
    const char* highFace;
};

constexpr Dimension alongX{&Vector::x, {1, 0, 0}, "low x wall", "high x wall"};
constexpr Dimension alongY{&Vector::y, {0, 1, 0}, "ceiling", "floor"};
constexpr Dimension alongZ{&Vector::z, {0, 0, 1}, "low z wall", "high z wall"};

Handle::Axis axisAlong(const Moment& moment, const Dimension& dimension, const Vector& point) {
    return axisOf(moment, dimension.direction, {&(point.*dimension.part)});
}

std::vector<Handle::Axis> overGround(const Moment& moment, const Vector& point) {
    return {axisAlong(moment, alongX, point), axisAlong(moment, alongZ, point)};
}

void addFaces(const Moment& moment, const Box& box, const Meaning* outline, GroupId group,
              std::vector<Handle>& handles) {
    const Point middle = (pointOf(box.min) + pointOf(box.max)) * 0.5F;
    for (const Dimension& dimension : {alongX, alongY, alongZ}) {
        const auto add = [&](const char* name, const Vector& corner, Handle::Axis axis) {
            const Point direction = dimension.direction;
            handles.push_back({.name = moment.nameOf(group) + ", " + name,
                               .style = {&layer::rooms, outline, group},
                               .at = middle + direction * dot(pointOf(corner) - middle, direction),
                               .axes = {std::move(axis)},
                               .shown = Handle::Shown::OnlySelected});
        };
        add(dimension.lowFace, box.min,
            keptBelow(axisAlong(moment, dimension, box.min), (box.max.*dimension.part).value()));
        add(dimension.highFace, box.max,
            keptAbove(axisAlong(moment, dimension, box.max), (box.min.*dimension.part).value()));
    }
}

void addPost(const Moment& moment, const Room& room, GroupId group, std::vector<Handle>& handles) {
    const Style style{&layer::posts, &meaning::post, group};
    const Point top = pointOf(room.post);
    handles.push_back({.name = moment.nameOf(group) + ", post's place",
                       .style = style,
                       .at = {top.x, pointOf(room.box.max).y, top.z},
                       .axes = overGround(moment, room.post)});
    handles.push_back({.name = moment.nameOf(group) + ", post's height",
                       .style = style,
                       .at = top,
                       .axes = {axisAlong(moment, alongY, room.post)}});
}

} // namespace

void addFrameHandles(const Moment& moment, std::vector<Handle>& handles) {
    const auto& frame = moment.before.as<Frame>();
    const State& state = moment.after.as<Frame>().state;
    const BoxWorld world(frame.parameters);
    for (const RoomNumber number : world.rooms()) {
        const Room& room = frame.parameters.rooms[number];
        addFaces(moment, room.box, outlineOf(frame.parameters, state, number), roomGroup(number), handles);
        if ((room.hasCamera && kindOf(room.cameraByte) == ByteKind::Post) || number == state.postRoom)
            addPost(moment, room, roomGroup(number), handles);
    }

    const GroupId player = moment.rig().schema().findGroup(playerGroup)->id;
    handles.push_back({.name = moment.nameOf(player) + ", position",
                       .style = {&layer::player, &meaning::player, player},
                       .at = pointOf(frame.inputs.player.position),
                       .axes = overGround(moment, frame.inputs.player.position),
                       .shown = Handle::Shown::NearMouse,
                       .nature = Handle::Nature::Motion});
}

} // namespace camscope::room
