#include "camscope/rigs/match/handles.h"

#include "camscope/rigs/match/fields.h"
#include "camscope/rigs/match/legend.h"
#include "camscope/rigs/match/rig.h"

namespace camscope::match {
namespace {

constexpr Point alongX{1, 0, 0};
constexpr Point alongY{0, 1, 0};

/// A handle like `pattern` for each side of `box`, whose members are measured from `origin`.
template <class Box>
std::array<Handle, 4> sidesOf(const Moment& moment, const Box& box, Point origin, const Handle& pattern) {
    const auto side = [&](const char* name, Point from, Point to, Handle::Axis axis) {
        Handle handle = pattern;
        handle.name += name;
        handle.at = origin + (from + to) * 0.5F;
        handle.axes = {std::move(axis)};
        handle.edge = {origin + from, origin + to};
        return handle;
    };
    const std::vector<Point> corners = rectangle(box.left, box.right, box.top, box.bottom);
    return {side("top", corners[0], corners[1], keptAbove(axisOf(moment, alongY, {&box.top}), box.bottom)),
            side("right", corners[1], corners[2], keptAbove(axisOf(moment, alongX, {&box.right}), box.left)),
            side("bottom", corners[2], corners[3], keptBelow(axisOf(moment, alongY, {&box.bottom}), box.top)),
            side("left", corners[3], corners[0], keptBelow(axisOf(moment, alongX, {&box.left}), box.right))};
}

void addSubject(const Moment& moment, int slot, std::vector<Handle>& handles) {
    const SubjectInputs& given = moment.before.as<Frame>().inputs.subjects[slot];
    const Meaning* meaning = meaningOf(moment.after.as<Frame>().state.subjects[slot]);
    if (!given.present || meaning == nullptr)
        return;
    const GroupId group = subjectGroup(slot);
    const Point anchor{given.pos.x, given.pos.y, 0};

    // The bone goes along, unless the trace has left it out.
    const auto axis = [&](Point direction, float Vec3f::*part) {
        return given.bonePos == Vec3f{}
                   ? axisOf(moment, direction, {&(given.pos.*part)})
                   : axisOf(moment, direction, {&(given.pos.*part), &(given.bonePos.*part)});
    };
    handles.push_back({.name = moment.nameOf(group) + ", position",
                       .style = {&layer::figures, meaning, group},
                       .at = anchor,
                       .axes = {axis(alongX, &Vec3f::x), axis(alongY, &Vec3f::y)},
                       .shown = Handle::Shown::NearMouse,
                       .nature = Handle::Nature::Motion});

    const Handle extent{.name = moment.nameOf(group) + ", target extents, ",
                        .style = {&layer::extents, meaning, group},
                        .at = {},
                        .axes = {},
                        .shown = Handle::Shown::OnlySelected,
                        .nature = Handle::Nature::Motion};
    for (Handle& side : sidesOf(moment, given.targetExt, anchor, extent))
        handles.push_back(std::move(side));
}

} // namespace

void addFrameHandles(const Moment& moment, std::vector<Handle>& handles) {
    const Handle bound{
        .name = "Camera bounds, ",
        .style = {&layer::bounds, &meaning::bounds, moment.rig().schema().findGroup(stageGroup)->id},
        .at = {},
        .axes = {}};
    // The game keeps the bounds relative to the stage's offset, but the fields have it added already.
    for (Handle& side : sidesOf(moment, moment.before.as<Frame>().parameters.stage.bounds, {}, bound))
        handles.push_back(std::move(side));
    for (int slot = 0; slot < maxSubjects; ++slot)
        addSubject(moment, slot, handles);
}

} // namespace camscope::match
