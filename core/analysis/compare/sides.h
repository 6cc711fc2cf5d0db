#pragma once

#include "camscope/model/rig.h"

namespace camscope {

bool hasRecordedState(const Recording& recording);

/// As recordRun(), but through every take.
Recording runOfAllTakes(const Recording& recording, const EditList& edits);

/// What stands for a source in a comparison: its own columns if it has state, and otherwise the rig's run
/// over its inputs. Edits force a run. Its provenance says which it is. Throws a fault as an Error.
Recording sideToCompare(const Recording& recording, const EditList& edits = {});

/// `recording`, fit for a Stepper that is told when to adopt its state. State that the rig cannot hold, such
/// as a NaN or a fourth camera of three, becomes a gap.
Recording withAdoptableState(const Recording& recording);

/// What the rig does on one frame of a side, starting from that side's own state on the frame before.
struct StepAccount {
    Explanation rules;
    bool reproduces = false; ///< The step gives the side's values, so these rules are what happened there.
};

/// Nothing if the side has no rig, or the rig faults on the way.
std::optional<StepAccount> accountFor(const Recording& side, FrameIndex row);

/// Those of `rules` that `others` lacks.
Explanation rulesNotIn(const Explanation& rules, const Explanation& others);

} // namespace camscope
