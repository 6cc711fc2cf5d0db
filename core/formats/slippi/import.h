#pragma once

#include "camscope/model/recording.h"
#include "core/formats/slippi/replay.h"

namespace camscope::slippi {

struct MatchData;

/// The game runs its camera once, with a snap, before a replay's first frame. That is a recording's frame 0,
/// so the replay's frame at `index` (from 0) is this one.
constexpr FrameIndex rowOf(std::int32_t index) {
    return index + 1;
}

/// The inputs of the match rig that follow `replay`'s fighters. Fighter N is subject N.
Recording importReplay(const Replay& replay, const MatchData& numbers);

/// With the built-in numbers.
Recording importReplay(const Replay& replay);

} // namespace camscope::slippi
