#pragma once

#include "camscope/model/recording.h"

/// The lane in which a live recording says which frames it could not sample, or not well.
namespace camscope::sampling {

inline constexpr std::string_view laneTitle = "Sampling";

inline constexpr LegendEntry missed{"Missed", hue::vermilion};
inline constexpr LegendEntry unsettled{"Unsettled", hue::yellow, true};
inline constexpr LegendEntry absent{"Not present", hue::grey, true};
inline constexpr LegendEntry unread{"Input not read", hue::slate,
                                    true}; ///< So no rig can reproduce the frame.

/// The rows that the recording marks as `unread`.
std::vector<FrameRange> unreadRows(const Recording& recording);

/// Whether its game ran on while it was read, so that a frame may be torn.
bool wasPolled(const Recording& recording);

/// For each row, whether the recording says that it has no camera there. Empty if it says so of none.
std::vector<bool> accountedGaps(const Recording& recording);

} // namespace camscope::sampling
