#pragma once

#include "camscope/formats/slippi/replay.h"
#include "camscope/model/recording.h"

namespace camscope::slippi {

/// A replay's players, stage and off-screen bits, and which of the importer's numbers are estimates.
Source describeSource(const Replay& replay);

} // namespace camscope::slippi
