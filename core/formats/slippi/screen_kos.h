#pragma once

#include "camscope/model/recording.h"
#include "core/formats/slippi/replay.h"

/// In a screen KO the game flies the fighter along a fixed path in front of its real camera. The fighter's
/// recorded position thus shows where that camera was, and tests ours.
namespace camscope::slippi {

struct ScreenKo {
    FrameRange frames; ///< The rows that were compared.
    int subject = 0;

    /// The distance, in x and y, from the recorded position to where our camera would have put the fighter.
    double medianError = 0;
    double maxError = 0;
};

/// Those that can be used, in order. `recording` was imported from `replay`. They end where the rig faults.
std::vector<ScreenKo> measureScreenKos(const Replay& replay, const Recording& recording,
                                       const EditList& edits = {});

/// Adds a lane and a property for them, if there are any.
void describeScreenKos(const Replay& replay, Recording& recording);

} // namespace camscope::slippi
