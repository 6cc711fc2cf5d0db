#include "core/formats/slippi/source.h"

#include "core/formats/melee/scenery.h"
#include "core/formats/slippi/import.h"
#include "core/model/data/stock_lane.h"
#include "core/rigs/match/display/legend.h"
#include "core/rigs/match/rig.h"

#include <fmt/format.h>

#include <algorithm>

namespace camscope::slippi {
namespace {

void addEstimates(SourceInfo& source, int slot, FrameRange frames, const FighterData& data,
                  const StageData& stage) {
    const auto mark = [&](std::initializer_list<const char*> names, const std::string& reason) {
        for (const char* name : names) {
            const Field& field = match::rig().schema().require(fmt::format("in.subject.{}.{}", slot, name));
            source.estimates.push_back({field.id, frames, reason});
        }
    };
    mark({"bone_pos.x", "bone_pos.y"},
         "the real point rides an animated bone, and one height above the feet stands in for it: " +
             data.boneEstimate);
    if (!data.boxEstimate.empty()) {
        mark({"pos.y", "target_ext.left", "target_ext.right", "target_ext.top", "target_ext.bottom",
              "target_ext.radius"},
             data.boxEstimate + " stands in for this fighter's");
    } else if (stage.isFrontScaleEstimated) {
        mark({"target_ext.left", "target_ext.right"},
             "the stage's factor on the forward extent is an estimate");
    }
}

void addWarning(SourceInfo& source, std::string text) {
    if (std::ranges::count(source.warnings, text) == 0)
        source.warnings.push_back(std::move(text));
}

/// One actor for each run of frames with the same character, since Zelda becomes Sheik.
void addCast(SourceInfo& source, const Replay& replay, const MatchData& numbers, int slot) {
    const std::vector<FighterFrame>& frames = replay.fighters[slot];
    const Player& player = replay.players[slot / 2];
    const std::string& tag = player.nameTag.empty() ? player.displayName : player.nameTag;

    auto start = std::ranges::find_if(frames, &FighterFrame::present);
    for (FrameIndex first = 0; start != frames.end();) {
        const auto end = std::find_if(start, frames.end(), [&](const FighterFrame& frame) {
            return frame.present && frame.character != start->character;
        });
        const FrameIndex next = rowOf(static_cast<std::int32_t>(end - frames.begin()));
        const FrameRange range{first, end == frames.end() ? FrameRange::open : next - 1};
        const FighterData& data = numbers.fighter(start->character);
        const std::string name = fmt::format("P{} {}", slot / 2 + 1, data.name);

        source.cast.push_back({match::subjectGroup(slot), range,
                               tag.empty() || slot % 2 == 1 ? name : fmt::format("{} ({})", name, tag),
                               Actor::Figure::Character, data.boneHeight * player.size});
        addEstimates(source, slot, range, data, numbers.stage);
        if (!data.isKnown) {
            addWarning(source,
                       fmt::format("fighter {} on port {} has no built-in numbers, so stand-ins are used",
                                   start->character, slot / 2 + 1));
        }
        first = next;
        start = end;
    }
}

Lane offScreenLane(const std::vector<FighterFrame>& frames, int slot) {
    Lane lane{.title = {}, .owner = match::subjectGroup(slot), .isStrip = true};
    // The bit is written a frame late, so it is shown on the frame that it is about.
    for (std::int32_t index = 1; index < std::ssize(frames); ++index)
        lane.extend(rowOf(index - 1),
                    {frames[index].offScreen ? match::legend::offScreenInGame : LegendEntry{}});
    return lane;
}

Lane stockLane(const std::vector<FighterFrame>& frames, int slot) {
    // Nana has no stocks of her own, and a timed match never takes any.
    const bool countsStocks = slot % 2 == 0 && std::ranges::any_of(frames, [&](const FighterFrame& frame) {
                                  return frame.present && frame.stocks != frames.front().stocks;
                              });
    Lane lane{.title = {}, .owner = match::subjectGroup(slot)};
    for (FrameIndex row = 0; row < rowOf(static_cast<std::int32_t>(frames.size())); ++row) {
        const FighterFrame& frame = frames[std::max(0, row - rowOf(0))];
        if (frame.present && !frame.isInPlay())
            lane.extend(row, {frame.isKnockedOut() ? stocks::knockedOut : stocks::entering,
                              countsStocks ? std::optional<std::int32_t>(frame.stocks) : std::nullopt});
    }
    return lane;
}

} // namespace

SourceInfo describeSource(const Replay& replay, const MatchData& numbers) {
    const StageData& stage = numbers.stage;
    SourceInfo source;
    source.provenance = Provenance::Reconstructed;
    source.summary = "A replay holds the fighters but no camera. This one is rebuilt from their positions, "
                     "without quakes, pauses or items.";
    source.ownFrameOffset = firstFrameNumber - rowOf(0);
    source.warnings = replay.warnings;
    source.warnings.insert(source.warnings.end(), numbers.warnings.begin(), numbers.warnings.end());
    source.estimates = stage.estimates;
    source.scenery = sceneryOf(stage);

    source.properties.push_back({"Stage", stage.name, stage.note});
    source.properties.insert(source.properties.end(), numbers.properties.begin(), numbers.properties.end());
    source.properties.push_back({"Format", "Slippi " + replay.versionText()});
    if (replay.isPal.value_or(false))
        source.properties.push_back({"Region", "PAL, framed here by the NTSC 1.02 camera"});
    if (!stage.isKnown)
        addWarning(source,
                   fmt::format("stage {} has no built-in numbers, so stand-ins are used", replay.stageId));

    for (int slot = 0; slot < fighterCount; ++slot) {
        addCast(source, replay, numbers, slot);
        if (replay.hasOffScreenBit && !replay.fighters[slot].empty())
            source.lanes.push_back(offScreenLane(replay.fighters[slot], slot));
    }
    for (int slot = 0; slot < fighterCount; ++slot) {
        if (replay.fighters[slot].empty())
            continue;
        if (Lane lane = stockLane(replay.fighters[slot], slot); !lane.spans.empty())
            source.lanes.push_back(std::move(lane));
    }
    return source;
}

} // namespace camscope::slippi
