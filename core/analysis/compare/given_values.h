#pragma once

#include "camscope/analysis/compare.h"

namespace camscope {

/// Compares "# set" lines, "# at" lines, and input columns that one side lacks, over `rows` of A. The
/// earliest comes first. Empty unless both name the same rig.
///
/// An absent input has its setting or its default. But a side with state and no input column at all has not
/// logged its inputs, so the other's are not held against it.
std::vector<GivenDifference> compareGivenValues(const Recording& a, const Recording& b, FrameRange rows,
                                                FrameIndex rowOffset);

} // namespace camscope
