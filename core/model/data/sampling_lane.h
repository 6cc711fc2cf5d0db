#pragma once

#include "camscope/model/recording.h"

/// The lane in which a live recording says which frames it could not sample, or not well.
namespace camscope::sampling {

inline constexpr std::string_view laneTitle = "Sampling";

inline constexpr LegendEntry missed{"Missed", hue::vermilion};
inline constexpr LegendEntry unsettled{"Unsettled", hue::yellow, true};
inline constexpr LegendEntry absent{"Not present", hue::grey, true};

/// For each row, whether the recording says that it has no camera there. Empty if it says so of none.
std::vector<bool> accountedGaps(const Recording& recording);

} // namespace camscope::sampling
