#include "core/formats/slippi/import_side_events.h"

#include "core/base/text.h"
#include "core/formats/melee/addresses.h"
#include "core/formats/melee/scenery.h"
#include "core/formats/slippi/import.h"
#include "core/rigs/match/rig.h"

#include <fmt/format.h>

#include <algorithm>

namespace camscope::slippi {
namespace {

void addPlatforms(const Replay& replay, const StageData& stage, SourceInfo& source) {
    constexpr std::array startHeights{20.0F, 28.0F};
    constexpr float surface = 1.5F; ///< Above the height that is recorded.
    const float scale = stage.scale.value_or(0.75F);
    for (std::size_t side = 0; side < stage.movingPlatforms.size(); ++side) {
        MovingSolid moving{solidOf(stage.movingPlatforms[side]), {}};
        const auto move = [&](FrameIndex row, float height) {
            moving.moves.push_back({row, {0, scale * (height + surface), 0}});
        };
        move(0, startHeights.at(side));
        for (const StageEvent& event : replay.stageEvents) {
            if (event.kind == (side == 0 ? StageEvent::Kind::LeftPlatform : StageEvent::Kind::RightPlatform))
                move(rowOf(event.index), event.value);
        }
        source.movingScenery.push_back(std::move(moving));
    }
}

/// The rows on which Stadium's screen announces a change of form, and so is framed.
std::vector<FrameRange> announcementsIn(const Replay& replay, const StageData& stage) {
    constexpr float announcing = 3;
    std::vector<FrameRange> spans;
    const FrameIndex lastRow = rowOf(replay.frameCount - 1);
    for (const StageEvent& event : replay.stageEvents) {
        if (event.kind != StageEvent::Kind::StadiumPhase)
            continue;
        const FrameIndex row = rowOf(event.index);
        if (!spans.empty() && (event.value == announcing || (event.value == 0 && !stage.screenFrames)))
            spans.back().last = std::min(spans.back().last, row - 1);
        if (event.value == announcing) {
            const std::int64_t last =
                stage.screenFrames ? std::int64_t{row} + *stage.screenFrames + 1 : lastRow;
            spans.push_back({row, static_cast<FrameIndex>(std::min<std::int64_t>(last, lastRow))});
        }
    }
    return spans;
}

void addStadiumScreen(const Replay& replay, const StageData& stage, Recording& recording) {
    const std::vector<FrameRange> spans = announcementsIn(replay, stage);
    if (spans.empty())
        return;
    const auto field = [&](std::string_view name) -> const Field& {
        return recording.schema().require(fmt::format("in.subject.{}.{}", stadiumSubject, name));
    };
    recording.set(field("present").id, Value::ofFlag(true));
    for (const auto& [name, number] : {std::pair{"pos.y", 30.0F},
                                       {"bone_pos.y", 30.0F},
                                       {"target_ext.left", -25.0F},
                                       {"target_ext.right", 25.0F},
                                       {"target_ext.top", 10.0F},
                                       {"target_ext.bottom", -10.0F}})
        recording.set(field(name).id, Value::ofFloat(number * stage.scale.value_or(1)));

    const Field& state = field("state");
    std::vector cells(recording.frameCount, static_cast<std::uint32_t>(match::SubjectMode::Inactive));
    for (const FrameRange span : spans) {
        std::fill(cells.begin() + span.first, cells.begin() + span.last + 1,
                  static_cast<std::uint32_t>(match::SubjectMode::Active));
        if (!stage.screenFrames)
            recording.source.estimates.push_back({state.id, span,
                                                  "only the stage's file says how long its screen is framed; "
                                                  "here it is until the form has changed"});
    }
    recording.columns.emplace_back(state.columnName(), state.type, std::move(cells));
    recording.source.cast.push_back(
        {match::subjectGroup(stadiumSubject), {}, "Stadium's screen", Actor::Figure::Item});
}

void addPauses(const Replay& replay, SourceInfo& source) {
    if (replay.pauses.empty())
        return;
    Lane& lane = source.lanes.emplace_back(Lane{.title = "Pauses"});
    std::int32_t next = 0;
    for (const std::int32_t pause : replay.pauses) {
        for (next = std::max(next, pause); next < std::min(pause + framesAfterPause, replay.frameCount);
             ++next)
            lane.extend(rowOf(next), {{"Just after a pause", hue::grey, true}});
    }
    source.properties.push_back(
        {"Pauses",
         fmt::format("{}, the first before frame {}", replay.pauses.size(), rowOf(replay.pauses.front())),
         fmt::format(
             "The game's camera comes back from the pause view, which no replay records, so the {} frames "
             "after each are not scored.",
             framesAfterPause)});
}

void addMods(const CameraMods& mods, Recording& recording) {
    std::vector<std::string> known;
    std::vector<std::string> unknown;
    if (mods.isWidescreen)
        known.emplace_back("widescreen, which shows more at the sides but moves the camera alike");
    if (mods.hasNoShake)
        known.emplace_back("no screen shake");
    std::ranges::transform(mods.unknown, std::back_inserter(unknown), melee::offsetText);
    for (const auto& [address, word] : mods.constants) {
        const Field* field = melee::constantAt(address);
        if (const Value value(ValueType::Float, word); field != nullptr && field->accepts(value)) {
            recording.set(field->id, value);
            known.push_back(fmt::format("{} = {}", field->name, toText(value)));
        } else {
            unknown.push_back(melee::offsetText(address));
        }
    }
    if (!known.empty())
        recording.source.properties.push_back(
            {"Mods", listOf(known), "From the replay's list of Gecko codes."});
    if (!unknown.empty())
        recording.source.warnings.push_back(fmt::format("the match was played with a camera mod that is not "
                                                        "modelled, at {}, so the game's camera may differ",
                                                        listOf(unknown)));
}

} // namespace

void importSideEvents(const Replay& replay, const StageData& stage, Recording& recording) {
    if (replay.hasPlatformEvents)
        addPlatforms(replay, stage, recording.source);
    if (const melee::StageEntry* entry = melee::stageWithId(replay.stageId);
        entry != nullptr && entry->kind == melee::StageKind::Stadium)
        addStadiumScreen(replay, stage, recording);
    addPauses(replay, recording.source);
    addMods(replay.mods, recording);
}

} // namespace camscope::slippi
