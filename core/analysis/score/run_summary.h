#pragma once

#include "camscope/model/stepper.h"
#include "core/analysis/score/scorecard.h"

#include <stop_token>

namespace camscope {

/// All that one pass over a run gives, up to its fault if it has one.
struct RunSummary {
    RecordingPtr recording; ///< What was run.
    RecordingPtr columns;   ///< As recordRun() gives them. Null for an observed source, which has its own.
    EventList events;
    ScoreSheet scores;
    std::optional<RunFault> fault;
    Levels levels{};                  ///< Those that it was checked against,
    std::vector<std::string> hints{}; ///< and which of them seem to be misplaced.
};

using RunSummaryPtr = std::shared_ptr<const RunSummary>;

/// Runs the rig over `recording` once. Null if `stop` was requested.
///
/// A state column that comes out equal to its namesake in one of `earlier` shares that one's cells, and never
/// has any of its own. Null entries are passed over.
RunSummaryPtr summarizeRun(RecordingPtr recording, const EditList& edits = {},
                           const std::stop_token& stop = {}, const std::vector<RunSummaryPtr>& earlier = {},
                           const Levels& levels = {});

} // namespace camscope
