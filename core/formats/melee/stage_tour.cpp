#include "core/formats/melee/stage_tour.h"

#include "core/formats/melee/scenery.h"
#include "core/model/data/column_recorder.h"
#include "core/rigs/match/rig.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace camscope::melee {
namespace {

using match::Vec2;

constexpr std::string_view arrangementLane = "Presets";
constexpr int tourSubjects = 4;
constexpr FrameIndex moveFrames = 30;
constexpr FrameIndex holdFrames = 120; ///< Long enough for the camera to settle.

constexpr std::array<std::string_view, 8> arrangementNames{
    "Close together",   "Both ledges",         "Top left corner",  "Bottom left corner",
    "Top right corner", "Bottom right corner", "Opposite corners", "Four players spread out"};

/// Where each subject's feet are.
using Arrangement = std::vector<Vec2>;

/// The outermost ledges, or failing those the ends of the floor, or failing that points inside the bounds.
std::pair<Vec2, Vec2> ledgesOf(const slippi::StageData& stage) {
    const bool hasLedges = std::ranges::any_of(stage.collision, &CollisionLine::hasLedge);
    std::vector<Vec2> ends;
    for (const CollisionLine& line : stage.collision) {
        if (hasLedges ? line.hasLedge : (line.sides & CollisionLine::Floor) != 0) {
            for (const Point end : {line.from, line.to})
                ends.push_back({static_cast<float>(end.x), static_cast<float>(end.y)});
        }
    }
    if (ends.empty())
        return {{stage.bounds.left / 2, 0}, {stage.bounds.right / 2, 0}};
    const auto [left, right] = std::ranges::minmax(ends, {}, &Vec2::x);
    return {left, right};
}

Vec2 between(Vec2 from, Vec2 to, float share) {
    return {std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share)};
}

/// In the order of their names.
std::vector<Arrangement> arrangementsOn(const slippi::StageData& stage, const slippi::FighterData& fighter) {
    const auto [left, right] = ledgesOf(stage);
    const Vec2 middle = between(left, right, 0.5F);
    const match::Rect& bounds = stage.bounds;
    const auto framedAt = [&](float x, float y) { return Vec2{x, y - fighter.lift}; };
    const Vec2 topLeft = framedAt(bounds.left, bounds.top);
    const Vec2 topRight = framedAt(bounds.right, bounds.top);
    const Vec2 bottomLeft = framedAt(bounds.left, bounds.bottom);
    const Vec2 bottomRight = framedAt(bounds.right, bounds.bottom);
    return {{between(left, right, 0.4F), between(left, right, 0.6F)},
            {left, right},
            {topLeft, middle},
            {bottomLeft, middle},
            {middle, topRight},
            {middle, bottomRight},
            {topLeft, bottomRight},
            {left, right, between(middle, topLeft, 0.7F), between(middle, topRight, 0.7F)}};
}

/// A fighter at `feet` that faces the middle of the stage.
match::SubjectInputs subjectAt(Vec2 feet, const slippi::StageData& stage,
                               const slippi::FighterData& fighter) {
    const bool facesRight = feet.x < (stage.bounds.left + stage.bounds.right) / 2;
    const float front = fighter.front * stage.frontScale;
    return {.present = true,
            .pos = {feet.x, feet.y + fighter.lift, 0},
            .bonePos = {feet.x, feet.y + fighter.boneHeight, 0},
            .facingDir = facesRight ? 1.0F : -1.0F,
            .targetExt = {facesRight ? fighter.back : -front, facesRight ? front : -fighter.back, fighter.top,
                          fighter.bottom, fighter.radius}};
}

std::vector<FieldId> tourColumns() {
    const Schema& schema = match::rig().schema();
    std::vector<FieldId> fields{schema.require("in.snap").id};
    for (int slot = 0; slot < tourSubjects; ++slot) {
        for (const char* name :
             {"present", "pos.x", "pos.y", "bone_pos.x", "bone_pos.y", "target_ext.left", "target_ext.right",
              "target_ext.top", "target_ext.bottom", "target_ext.radius", "facing_dir", "snap_ext"})
            fields.push_back(schema.require(fmt::format("in.subject.{}.{}", slot, name)).id);
    }
    return fields;
}

SourceInfo describeTour(const slippi::MatchData& data, const slippi::FighterData& fighter) {
    SourceInfo source;
    source.summary =
        "A stage file has no fighters, so these are made up to test its camera. Play through the "
        "presets or choose one, and drag the subjects or the bounds.";
    source.properties = data.properties;
    source.properties.insert(source.properties.begin(), {"Stage", data.stage.name, data.stage.note});
    std::string presets;
    for (std::size_t i = 0; i < arrangementNames.size(); ++i)
        presets += fmt::format("{}{} {}", i == 0 ? "" : ", ", i + 1, arrangementNames[i]);
    source.properties.push_back({std::string(arrangementLane), presets});
    source.warnings = data.warnings;
    source.scenery = slippi::sceneryOf(data.stage);
    for (int slot = 0; slot < tourSubjects; ++slot) {
        source.cast.push_back({.group = match::subjectGroup(slot),
                               .frames = {},
                               .name = fmt::format("P{}", slot + 1),
                               .centreHeight = fighter.boneHeight});
    }
    return source;
}

} // namespace

Recording tourOf(const slippi::MatchData& data) {
    const slippi::FighterData& mario = data.fighter(0);
    const std::vector<Arrangement> arrangements = arrangementsOn(data.stage, mario);
    Recording recording;
    recording.rig = &match::rig();
    recording.settings = data.stage.settings;
    recording.source = describeTour(data, mario);
    Lane& lane = recording.source.lanes.emplace_back(Lane{.title = std::string(arrangementLane)});

    FrameData frame = recording.schema().defaults();
    match::Inputs& inputs = frame.as<match::Frame>().inputs;
    ColumnRecorder recorder(recording.schema(), tourColumns(), 0);
    const Arrangement* last = &arrangements.front();
    std::int32_t number = 0;
    for (const Arrangement& next : arrangements) {
        ++number;
        for (FrameIndex step = &next == last ? moveFrames : 0; step < moveFrames + holdFrames; ++step) {
            const float share = std::min(1.0F, static_cast<float>(step) / moveFrames);
            for (std::size_t slot = 0; slot < next.size(); ++slot) {
                const Vec2 from = last->at(slot % last->size());
                const bool isNew = !inputs.subjects[slot].present;
                inputs.subjects[slot] = subjectAt(between(from, next[slot], share), data.stage, mario);
                inputs.subjects[slot].snapExt = isNew;
            }
            inputs.snap = recording.frameCount == 0;
            if (step >= moveFrames)
                lane.extend(recording.frameCount, {{"Preset", hue::sky}, number});
            recorder.append(frame);
            ++recording.frameCount;
        }
        last = &next;
    }
    recording.columns = std::move(recorder).finish();
    return recording;
}

std::vector<TourStop> stopsIn(const Recording& recording) {
    std::vector<TourStop> stops;
    const auto lane = std::ranges::find(recording.source.lanes, arrangementLane, &Lane::title);
    if (lane != recording.source.lanes.end() && lane->spans.size() == arrangementNames.size()) {
        for (std::size_t i = 0; i < arrangementNames.size(); ++i)
            stops.push_back({arrangementNames[i], lane->spans[i].frames});
    }
    return stops;
}

} // namespace camscope::melee
