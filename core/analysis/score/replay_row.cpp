#include "core/analysis/score/replay_row.h"

#include "camscope/model/stepper.h"
#include "core/formats/slippi/import.h"
#include "core/rigs/match/rig.h"

#include <fmt/format.h>

#include <algorithm>
#include <bitset>

namespace camscope {
namespace {

/// For each of a replay's frames, which fighters are in play and off screen.
using OffScreenFlags = std::vector<std::bitset<slippi::fighterCount>>;

OffScreenFlags offScreenIn(const slippi::Replay& replay, const Recording& recording, const EditList& edits) {
    OffScreenFlags flags(replay.frameCount);
    Stepper stepper(recording, edits);
    for (std::int32_t index = 0; index < replay.frameCount; ++index) {
        while (stepper.next() <= slippi::rowOf(index))
            stepper.stepOrThrow();
        const match::State& state = stepper.data().as<match::Frame>().state;
        for (std::size_t slot = 0; slot < replay.fighters.size(); ++slot) {
            const match::SubjectState& subject = state.subjects[slot];
            if (subject.present && !subject.onScreen && !replay.fighters[slot].empty() &&
                replay.fighters[slot][index].isInPlay())
                flags[index].set(slot);
        }
    }
    return flags;
}

OffScreenTime timeOf(const Recording& recording, const OffScreenFlags& flags, const OffScreenFlags& before) {
    OffScreenTime time;
    for (int slot = 0; slot < slippi::fighterCount; ++slot) {
        for (std::int32_t index = 0; index < std::ssize(flags); ++index) {
            if (!flags[index][slot])
                continue;
            OffScreenSpell spell{.who = {}, .first = slippi::rowOf(index)};
            for (; index < std::ssize(flags) && flags[index][slot]; ++index) {
                ++spell.frames;
                spell.addedFrames += before[index][slot] ? 0 : 1;
            }
            time.frames += spell.frames;
            if (!time.worst || spell.isWorseThan(*time.worst)) {
                spell.who = recording.nameOf(match::subjectGroup(slot), spell.first);
                time.worst = spell;
            }
        }
    }
    return time;
}

void addFighters(const slippi::Replay& replay, ReplayRow& row) {
    for (std::size_t slot = 0; slot < replay.fighters.size(); ++slot) {
        std::bitset<256> named;
        for (const slippi::FighterFrame& frame : replay.fighters[slot]) {
            row.fighterFrames += frame.isInPlay() ? 1 : 0;
            if (const bool isLeader = slot % 2 == 0; isLeader && frame.present && !named[frame.character]) {
                named.set(frame.character);
                row.fighters.push_back(slippi::fighterData(frame.character).name);
            }
        }
    }
}

} // namespace

ReplayRow rowFor(const slippi::Replay& replay, const ReplayBatch& batch) {
    if (replay.frameCount == 0)
        throw Error("the replay ends before its first whole frame");
    const slippi::MatchData data =
        batch.game ? batch.game->dataFor(replay) : slippi::MatchData{slippi::stageData(replay.stageId)};
    const Recording recording = slippi::importReplay(replay, data);
    const melee::StageEntry* stage = melee::stageWithId(replay.stageId);

    ReplayRow row{.file = {},
                  .stageId = replay.stageId,
                  .stage =
                      stage != nullptr ? std::string(stage->name) : fmt::format("Stage {}", replay.stageId),
                  .warnings = recording.source.warnings,
                  .hasStandInStage = !data.stage.isConfirmed,
                  .frameCount = replay.frameCount};
    addFighters(replay, row);
    const OffScreenFlags before = offScreenIn(replay, recording, {});
    row.before = timeOf(recording, before, before);
    if (const EditList edits = batch.editsFor ? batch.editsFor(stage) : EditList(); !edits.empty()) {
        row.after = within("with the tuning",
                           [&] { return timeOf(recording, offScreenIn(replay, recording, edits), before); });
    }
    return row;
}

} // namespace camscope
