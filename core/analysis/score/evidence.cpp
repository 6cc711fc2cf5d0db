#include "core/analysis/score/evidence.h"

#include "camscope/analysis/check.h"
#include "camscope/base/error.h"
#include "camscope/model/simulate.h"
#include "core/analysis/compare/report.h"
#include "core/analysis/compare/sides.h"
#include "core/analysis/score/replay_score.h"

#include <fmt/format.h>

namespace camscope {
namespace {

constexpr const char* scoreLabel = "Score";
constexpr const char* checkLabel = "Check";

Property scoreProperty(const slippi::Replay& replay, const Recording& recording) {
    if (const auto reason = whyNotScored(replay))
        return {scoreLabel, fmt::format("none, since {}", *reason)};

    const ReplayScore score = scoreReplay(replay, recording);
    const Confusion& camera = score.camera;
    const std::string text =
        camera.f1()
            ? fmt::format(
                  "this camera and the game agree on {}% of the time that either has a fighter off screen",
                  100 * camera.truePositives / (camera.total() - camera.trueNegatives))
            : "no fighter leaves the picture, here or by the game's own off-screen bit";
    return {scoreLabel, text,
            fmt::format(
                "Before any edit. Of {} fighter-frames, {} are off screen in both, {} only here and {} only "
                "in the game: F1 {}, precision {}, recall {}. The bounds alone score F1 {}. This tests only "
                "where the picture's edges are.",
                camera.total(), camera.truePositives, camera.falsePositives, camera.falseNegatives,
                ratioText(camera.f1()), ratioText(camera.precision()), ratioText(camera.recall()),
                ratioText(score.baseline.f1()))};
}

Property checkProperty(const Recording& recording) {
    const CheckResult result = check(recording);
    if (const auto& first = result.first) {
        return {checkLabel,
                fmt::format("differs from the trace at frame {}, in {}", result.a->numberOf(first->frame),
                            first->column),
                fmt::format("Before any edit. The trace has {} and the rig {}.", toText(first->a),
                            toText(first->b))};
    }
    if (!result.isComplete)
        return {checkLabel,
                "incomplete: " + describeOmission(result.omissions.front(), "the trace", "the rig"),
                "The rig is compared with the trace before any edit."};
    return {checkLabel,
            fmt::format("matches the trace's {} state columns {}", result.columns.size(),
                        describeTolerance(recording.tolerance)),
            "The rig is compared with the trace before any edit."};
}

} // namespace

std::optional<Property> evidenceFor(const Opened& opened) {
    try {
        if (opened.replay)
            return scoreProperty(*opened.replay, opened.recording);
        if (canSimulate(opened.recording) && hasRecordedState(opened.recording))
            return checkProperty(opened.recording);
        return std::nullopt;
    } catch (const Error& fault) {
        return Property{opened.replay ? scoreLabel : checkLabel, "none, since the rig stops part-way",
                        fault.what()};
    }
}

} // namespace camscope
