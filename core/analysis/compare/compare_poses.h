#pragma once

#include "core/analysis/compare/by_time.h"

namespace camscope {

/// Compares the cameras of the takes that the two show, in A's axes and units, rather than their cells. With
/// `clocks` they are paired by time. Throws as compare() does.
Comparison comparePoses(const Recording& a, const Recording& b, const CompareOptions& options,
                        const std::optional<ClockPair>& clocks);

using CompareShown = Comparison (*)(const Recording& a, const Recording& b, const CompareOptions& options);

/// Calls `compareShown` for each take and camera. The details are those of the first that differs.
Comparison compareEachTake(const Recording& a, const Recording& b, const CompareOptions& options,
                           CompareShown compareShown);

} // namespace camscope
