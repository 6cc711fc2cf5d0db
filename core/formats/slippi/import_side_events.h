#pragma once

#include "core/formats/melee/melee_data.h"
#include "core/formats/slippi/replay.h"

namespace camscope::slippi {

/// For how many frames after a pause the game's camera may still be on its way back.
constexpr std::int32_t framesAfterPause = 60;

/// Pokémon Stadium's screen comes after the fighters.
constexpr int stadiumSubject = fighterCount;

/// Adds the stage's moving platforms and its own subject, the pauses and the camera mods to `recording`,
/// which has the fighters of `replay`.
void importSideEvents(const Replay& replay, const StageData& stage, Recording& recording);

} // namespace camscope::slippi
