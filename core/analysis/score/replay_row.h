#pragma once

#include "core/analysis/score/replay_table.h"

namespace camscope {

/// All of a row but its file. Throws an Error if the replay has no frames or the rig faults.
ReplayRow rowFor(const slippi::Replay& replay, const ReplayBatch& batch);

} // namespace camscope
