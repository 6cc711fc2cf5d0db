#pragma once

#include "camscope/analysis/compare.h"

namespace camscope {

/// Compares the takes that the two show, a frame of A with a frame of B. Throws as compare() does.
Comparison compareTake(const Recording& a, const Recording& b, const CompareOptions& options);

/// Only the first step of that: the result has its sides, its alignment and its row offset.
Comparison alignTake(const Recording& a, const Recording& b, const CompareOptions& options);

} // namespace camscope
