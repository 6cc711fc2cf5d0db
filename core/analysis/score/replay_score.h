#pragma once

#include "camscope/model/recording.h"
#include "core/formats/slippi/replay.h"

namespace camscope {

/// Predictions of "off screen" against the game's own bit. A ratio whose divisor is 0 has no value.
struct Confusion {
    std::int64_t truePositives = 0;
    std::int64_t falsePositives = 0;
    std::int64_t falseNegatives = 0;
    std::int64_t trueNegatives = 0;

    void add(bool predicted, bool recorded);

    std::int64_t total() const { return truePositives + falsePositives + falseNegatives + trueNegatives; }
    std::optional<double> precision() const;
    std::optional<double> recall() const;
    std::optional<double> f1() const;
};

struct ReplayScore {
    Confusion camera;
    Confusion baseline; ///< With no camera: off screen when outside the stage's camera bounds.
};

/// Why `replay` cannot be scored, or nothing if it can.
std::optional<std::string_view> whyNotScored(const slippi::Replay& replay);

/// Scores the camera of `recording`, which was imported from `replay` (docs/guide/replays.md has the rule).
/// Throws an Error if the rig faults.
ReplayScore scoreReplay(const slippi::Replay& replay, const Recording& recording, const EditList& edits = {});

/// A ratio to three places, or "none".
std::string ratioText(std::optional<double> ratio);

} // namespace camscope
