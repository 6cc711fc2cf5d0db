#include "core/rigs/room/display/handles.h"

#include "core/rigs/room/box_world.h"
#include "core/rigs/room/display/drawing.h"
#include "core/rigs/room/display/legend.h"
#include "core/rigs/room/fields.h"
#include "core/rigs/room/lens.h"
#include "core/rigs/room/rig.h"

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

Handle::Axis axisAlong(const FrameSnapshot& snapshot, const Dimension& dimension, const Vector& point) {
    return axisOf(snapshot, dimension.direction, {&(point.*dimension.part)});
}

std::vector<Handle::Axis> overGround(const FrameSnapshot& snapshot, const Vector& point) {
    return {axisAlong(snapshot, alongX, point), axisAlong(snapshot, alongZ, point)};
}

void addFaces(const FrameSnapshot& snapshot, const Box& box, const LegendEntry& outline, GroupId group,
              std::vector<Handle>& handles) {
    const Point middle = (pointOf(box.min) + pointOf(box.max)) * 0.5F;
    for (const Dimension& dimension : {alongX, alongY, alongZ}) {
        const auto add = [&](const char* name, const Vector& corner, Handle::Axis axis) {
            const Point direction = dimension.direction;
            handles.push_back({.name = snapshot.nameOf(group) + ", " + name,
                               .style = {layer::rooms, outline, group},
                               .at = middle + direction * dot(pointOf(corner) - middle, direction),
                               .axes = {std::move(axis)},
                               .shown = Handle::Shown::OnlySelected});
        };
        add(dimension.lowFace, box.min,
            keptBelow(axisAlong(snapshot, dimension, box.min), (box.max.*dimension.part).value()));
        add(dimension.highFace, box.max,
            keptAbove(axisAlong(snapshot, dimension, box.max), (box.min.*dimension.part).value()));
    }
}

void addPost(const FrameSnapshot& snapshot, const Room& room, GroupId group, std::vector<Handle>& handles) {
    const Style style{layer::posts, legend::post, group};
    const Point top = pointOf(room.post);
    handles.push_back({.name = snapshot.nameOf(group) + ", post's place",
                       .style = style,
                       .at = {top.x, pointOf(room.box.max).y, top.z},
                       .axes = overGround(snapshot, room.post)});
    handles.push_back({.name = snapshot.nameOf(group) + ", post's height",
                       .style = style,
                       .at = top,
                       .axes = {axisAlong(snapshot, alongY, room.post)}});
}

} // namespace

void addFrameHandles(const FrameSnapshot& snapshot, std::vector<Handle>& handles) {
    const auto& frame = snapshot.before.as<Frame>();
    const State& state = snapshot.after.as<Frame>().state;
    const BoxWorld world(frame.parameters);
    for (const RoomNumber number : world.rooms()) {
        const Room& room = frame.parameters.rooms[number];
        addFaces(snapshot, room.box, outlineOf(frame.parameters, state, number), roomGroup(number), handles);
        if ((room.hasCamera && kindOf(room.cameraByte) == ByteKind::Post) || number == state.postRoom)
            addPost(snapshot, room, roomGroup(number), handles);
    }

    const GroupId player = snapshot.camera().schema().findGroup(playerGroup)->id;
    handles.push_back({.name = snapshot.nameOf(player) + ", position",
                       .style = {layer::player, legend::player, player},
                       .at = pointOf(frame.inputs.player.position),
                       .axes = overGround(snapshot, frame.inputs.player.position),
                       .shown = Handle::Shown::NearMouse,
                       .nature = Handle::Nature::Motion});
}

} // namespace camscope::room
