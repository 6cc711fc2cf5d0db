#pragma once

#include "camscope/analysis/compare.h"
#include "camscope/model/stepper.h"

namespace camscope {

struct CheckOptions {
    std::vector<ToleranceRule> rules{}; ///< They come after the recording's own tolerance, and so win.
    bool resync = false;  ///< Starts each step from the recorded state, so that errors do not carry over.
    bool overlap = false; ///< Frames and cells that the recording lacks do not count against a match.
};

/// A is the recording's state, and B the rig's.
struct CheckResult : Comparison {
    std::optional<RunFault> fault{}; ///< Where the rig stopped, some time after the first difference.
};

/// Compares the recording's state columns with the rig's run over its inputs, in all its takes and by the
/// recording's tolerance. Throws an Error if it has no rig or no such columns, or if the rig faults before
/// anything differs.
CheckResult check(const Recording& recording, const EditList& edits = {}, const CheckOptions& options = {});

/// As check(), but against `run`, which something other than a rig made of the same inputs.
CheckResult checkAgainst(const Recording& recording, const Recording& run, const CheckOptions& options = {});

/// The state that carries over between steps but has no column in `recording`. A resync cannot reset it, so
/// an error in it can still show on later frames.
std::vector<FieldId> unrecordedState(const Recording& recording, const EditList& edits = {});

} // namespace camscope
