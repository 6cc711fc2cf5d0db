#include "core/rigs/match/display/handles.h"

#include "core/rigs/match/display/legend.h"
#include "core/rigs/match/fields.h"
#include "core/rigs/match/rig.h"

namespace camscope::match {
namespace {

constexpr Point alongX{1, 0, 0};
constexpr Point alongY{0, 1, 0};

/// A handle like `pattern` for each side of `box`, whose members are measured from `origin`.
template <class Box>
std::array<Handle, 4> sidesOf(const FrameSnapshot& snapshot, const Box& box, Point origin,
                              const Handle& pattern) {
    const auto side = [&](const char* name, Point from, Point to, Handle::Axis axis) {
        Handle handle = pattern;
        handle.name += name;
        handle.at = origin + (from + to) * 0.5F;
        handle.axes = {std::move(axis)};
        handle.edge = {origin + from, origin + to};
        return handle;
    };
    const std::vector<Point> corners = rectangle(box.left, box.right, box.top, box.bottom);
    return {
        side("top", corners[0], corners[1], keptAbove(axisOf(snapshot, alongY, {&box.top}), box.bottom)),
        side("right", corners[1], corners[2], keptAbove(axisOf(snapshot, alongX, {&box.right}), box.left)),
        side("bottom", corners[2], corners[3], keptBelow(axisOf(snapshot, alongY, {&box.bottom}), box.top)),
        side("left", corners[3], corners[0], keptBelow(axisOf(snapshot, alongX, {&box.left}), box.right))};
}

void addSubject(const FrameSnapshot& snapshot, int slot, std::vector<Handle>& handles) {
    const SubjectInputs& given = snapshot.before.as<Frame>().inputs.subjects[slot];
    const LegendEntry legendEntry = legendEntryOf(snapshot.after.as<Frame>().state.subjects[slot]);
    if (!given.present || legendEntry.isBlank())
        return;
    const GroupId group = subjectGroup(slot);
    const Point anchor{given.pos.x, given.pos.y, 0};

    // The bone moves with the anchor, unless the trace has no bone.
    const auto axis = [&](Point direction, float Vec3f::*part) {
        return given.bonePos == Vec3f{}
                   ? axisOf(snapshot, direction, {&(given.pos.*part)})
                   : axisOf(snapshot, direction, {&(given.pos.*part), &(given.bonePos.*part)});
    };
    handles.push_back({.name = snapshot.nameOf(group) + ", position",
                       .style = {layer::figures, legendEntry, group},
                       .at = anchor,
                       .axes = {axis(alongX, &Vec3f::x), axis(alongY, &Vec3f::y)},
                       .shown = Handle::Shown::NearMouse,
                       .nature = Handle::Nature::Motion});

    const Handle extent{.name = snapshot.nameOf(group) + ", target extents, ",
                        .style = {layer::extents, legendEntry, group},
                        .at = {},
                        .axes = {},
                        .shown = Handle::Shown::OnlySelected,
                        .nature = Handle::Nature::Motion};
    for (Handle& side : sidesOf(snapshot, given.targetExt, anchor, extent))
        handles.push_back(std::move(side));
}

} // namespace

void addFrameHandles(const FrameSnapshot& snapshot, std::vector<Handle>& handles) {
    const Handle bound{
        .name = "Camera bounds, ",
        .style = {layer::bounds, legend::bounds, snapshot.camera().schema().findGroup(stageGroup)->id},
        .at = {},
        .axes = {}};
    // The game keeps the bounds relative to the stage's offset, but the fields have it added already.
    for (Handle& side : sidesOf(snapshot, snapshot.before.as<Frame>().parameters.stage.bounds, {}, bound))
        handles.push_back(std::move(side));
    for (int slot = 0; slot < maxSubjects; ++slot)
        addSubject(snapshot, slot, handles);
}

} // namespace camscope::match
