#pragma once

#include "core/formats/melee/melee_data.h"

namespace camscope::melee {

/// A recording for a stage that has no replay: subjects take up one testing arrangement after another.
Recording tourOf(const slippi::MatchData& data);

struct TourStop {
    std::string_view name;
    FrameRange frames; ///< On which its arrangement is held.
};

/// In order. Empty unless `recording` is a tour.
std::vector<TourStop> stopsIn(const Recording& recording);

} // namespace camscope::melee
