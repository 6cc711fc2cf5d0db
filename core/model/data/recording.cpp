#include "camscope/model/recording.h"

#include "camscope/model/rig.h"

#include <algorithm>

namespace camscope {

Solid MovingSolid::at(FrameIndex frame) const {
    Solid moved = solid;
    if (const auto next = std::ranges::upper_bound(moves, frame, {}, &Move::frame); next != moves.begin()) {
        for (Triangle& triangle : moved.triangles) {
            for (Point& corner : triangle)
                corner = corner + std::prev(next)->shift;
        }
    }
    return moved;
}

const Actor* SourceInfo::actorAt(GroupId group, FrameIndex frame) const {
    const auto found = std::ranges::find_if(
        cast, [&](const Actor& actor) { return actor.group == group && actor.frames.contains(frame); });
    return found == cast.end() ? nullptr : &*found;
}

const Estimate* SourceInfo::estimateAt(FieldId field, FrameIndex frame) const {
    const auto found = std::ranges::find_if(estimates, [&](const Estimate& estimate) {
        return estimate.field == field && estimate.frames.contains(frame);
    });
    return found == estimates.end() ? nullptr : &*found;
}

const CameraModel& Recording::camera() const {
    return rig != nullptr ? *rig : *ownCamera;
}

const Schema& Recording::schema() const {
    return camera().schema();
}

void Recording::setMode(RunMode wanted) {
    if (wanted != mode)
        setProvenance(wanted == RunMode::PlayBack ? Provenance::Recorded : Provenance::Simulated);
}

void Recording::setProvenance(Provenance provenance) {
    source.provenance = provenance;
    const bool isRead = provenance == Provenance::Recorded || provenance == Provenance::Emulated;
    mode = isRead ? RunMode::PlayBack : RunMode::Simulate;
}

const Column* Recording::findColumn(std::string_view name) const {
    const Column* column = camscope::findColumn(columns, name);
    return column != nullptr ? column : camscope::findColumn(notes, name);
}

void Recording::set(FieldId field, Value value) {
    std::erase_if(settings, [&](const Setting& setting) { return setting.field == field; });
    settings.push_back({field, value});
}

std::string Recording::nameOf(GroupId group, FrameIndex frame) const {
    const Actor* actor = source.actorAt(group, frame);
    return actor != nullptr ? actor->name : schema()[group].title;
}

std::vector<GroupId> groupsInUse(const Recording& recording, const EditList& edits) {
    const Schema& schema = recording.schema();
    std::vector<bool> mentioned(schema.groups().size());
    const auto mention = [&](FieldId field) {
        mentioned[static_cast<std::size_t>(schema[field].group)] = true;
    };
    for (const Setting& setting : recording.settings)
        mention(setting.field);
    for (const Column& column : recording.columns)
        mention(schema.require(column.name()).id);
    for (const EditList* list : {&recording.script, &edits}) {
        for (const Edit& edit : *list)
            mention(edit.field);
    }

    const Pool& pool = schema.pool();
    const auto isMentioned = [&](GroupId group) { return mentioned[static_cast<std::size_t>(group)]; };
    if (pool.neverEmpty && std::ranges::none_of(pool.slots, isMentioned))
        mentioned[static_cast<std::size_t>(pool.slots.front())] = true;

    std::vector<GroupId> groups;
    for (const Group& group : schema.groups()) {
        if (!group.slot || isMentioned(group.id))
            groups.push_back(group.id);
    }
    return groups;
}

bool haveSameFields(const Recording& a, const Recording& b) {
    if (a.rig != nullptr || b.rig != nullptr)
        return a.rig != nullptr && b.rig != nullptr && a.rig->id() == b.rig->id();
    return a.ownCamera && b.ownCamera && a.ownCamera->id() == b.ownCamera->id();
}

std::string_view nameOf(Provenance provenance) {
    constexpr std::array<std::string_view, 4> names{"recorded", "simulated", "reconstructed", "emulated"};
    return names.at(static_cast<std::size_t>(provenance));
}

} // namespace camscope
