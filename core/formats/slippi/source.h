#pragma once

#include "core/formats/melee/melee_data.h"
#include "core/formats/slippi/replay.h"

namespace camscope::slippi {

/// A replay's players, stage and off-screen bits, and which of the importer's numbers are estimates.
SourceInfo describeSource(const Replay& replay, const MatchData& numbers);

} // namespace camscope::slippi
