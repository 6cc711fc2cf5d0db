#pragma once

#include "camscope/model/recording.h"
#include "core/formats/melee/stages.h"

namespace camscope {
struct Session;
}

namespace camscope::melee {

/// A new value for a parameter of the match rig.
struct Change {
    const Field* field = nullptr;
    float from = 0;
    float to = 0;
    bool isFromEstimated = false;

    friend bool operator==(const Change&, const Change&) = default;
};

/// An edit that does not reach the game, as --set or --at would take it, and why.
struct LeftOut {
    std::string edit;
    std::string reason;

    static LeftOut of(const Change& change, std::string reason);
};

struct StageTuning {
    const StageEntry* entry = nullptr; ///< Null if the recording does not say which stage it is.
    match::Stage before{};
    std::optional<match::Rect> blastZone{};
    bool isCentreKnown = false;
    std::vector<Change> changes{};
};

/// Edits as the game can hold them: for a whole match, and either on one stage or on all.
struct GameTuning {
    std::vector<Change> constants;
    std::vector<StageTuning>
        stages; ///< The first is that of the recording in hand, even if it has no changes.
    std::vector<LeftOut> leftOut;

    /// Of `recording`'s script and then `edits`. Throws an Error unless its rig is the match rig.
    static GameTuning of(const Recording& recording, const EditList& edits);

    /// Adds the stages that the session's other recordings have tuned, where it has none of that kind yet.
    void addOtherStages(const Session& session);

    /// What acts on a replay of `stage`, which may be null.
    EditList editsFor(const StageEntry* stage) const;
};

/// `run` was made from `source` with `edits` baked in. Moves those that the game can hold into its script,
/// where they act alike but can still be told from the stage's own numbers.
void keepTuningApart(Recording& run, const Recording& source, const EditList& edits);

bool isMatchRecording(const Recording& recording);

/// The stage that a replay, a stage file or a session made from one is of; null if it does not say.
const StageEntry* stageOf(const Recording& recording);

} // namespace camscope::melee
