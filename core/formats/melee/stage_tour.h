#pragma once

#include "core/formats/melee/melee_data.h"

namespace camscope::melee {

/// A recording for a stage that has no replay: subjects take up one testing arrangement after another.
Recording tourOf(const slippi::MatchData& data);

/// The lane that names each arrangement while it is held. Null unless `recording` is a tour.
const Lane* arrangementsIn(const Recording& recording);

} // namespace camscope::melee
