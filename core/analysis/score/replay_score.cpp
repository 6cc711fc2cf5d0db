#include "core/analysis/score/replay_score.h"

#include "camscope/model/stepper.h"
#include "core/formats/melee/melee_data.h"
#include "core/formats/slippi/import.h"
#include "core/formats/slippi/import_side_events.h"

#include <fmt/format.h>

#include <algorithm>

namespace camscope {
namespace {

std::optional<double> ratio(std::int64_t part, std::int64_t whole) {
    return whole == 0 ? std::nullopt : std::optional(static_cast<double>(part) / static_cast<double>(whole));
}

/// Whether the game's camera may still be on its way back from the pause view.
bool followsPause(const slippi::Replay& replay, std::int32_t index) {
    const auto later = std::ranges::upper_bound(replay.pauses, index);
    return later != replay.pauses.begin() && index - *std::prev(later) < slippi::framesAfterPause;
}

bool isOutside(const match::Rect& bounds, const slippi::FighterFrame& fighter) {
    return fighter.x < bounds.left || fighter.x > bounds.right || fighter.y < bounds.bottom ||
           fighter.y > bounds.top;
}

} // namespace

void Confusion::add(bool predicted, bool recorded) {
    if (predicted)
        ++(recorded ? truePositives : falsePositives);
    else
        ++(recorded ? falseNegatives : trueNegatives);
}

std::optional<double> Confusion::precision() const {
    return ratio(truePositives, truePositives + falsePositives);
}

std::optional<double> Confusion::recall() const {
    return ratio(truePositives, truePositives + falseNegatives);
}

std::optional<double> Confusion::f1() const {
    return ratio(2 * truePositives, 2 * truePositives + falsePositives + falseNegatives);
}

std::optional<std::string_view> whyNotScored(const slippi::Replay& replay) {
    if (replay.frameCount == 0)
        return "the replay has no frames";
    if (!replay.hasOffScreenBit)
        return "replays before format 2.0.0 lack the game's off-screen bit";
    if (!slippi::stageData(replay.stageId).isScored)
        return "only the six tournament stages have numbers good enough to score";
    return std::nullopt;
}

ReplayScore scoreReplay(const slippi::Replay& replay, const Recording& recording, const EditList& edits) {
    const match::Rect bounds = settledFrame(recording).as<match::Frame>().parameters.stage.bounds;
    ReplayScore score;
    Stepper stepper(recording, edits);
    for (std::int32_t index = 0; index + 1 < replay.frameCount; ++index) {
        while (stepper.next() <= slippi::rowOf(index))
            stepper.stepOrThrow();
        if (followsPause(replay, index + 1))
            continue;
        const match::State& state = stepper.data().as<match::Frame>().state;
        for (int slot = 0; slot < slippi::fighterCount; ++slot) {
            const auto& frames = replay.fighters[slot];
            if (frames.empty() || !frames[index].isInPlay() || !frames[index + 1].isInPlay())
                continue;
            // The game writes a frame's events before it draws, so the next frame's hold the verdict.
            const bool recorded = frames[index + 1].offScreen;
            score.camera.add(!state.subjects[slot].onScreen, recorded);
            score.baseline.add(isOutside(bounds, frames[index]), recorded);
        }
    }
    return score;
}

std::string ratioText(std::optional<double> ratio) {
    return ratio ? fmt::format("{:.3f}", *ratio) : "none";
}

} // namespace camscope
