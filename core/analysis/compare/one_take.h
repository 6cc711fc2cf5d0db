#pragma once

#include "camscope/analysis/compare.h"

#include <functional>

namespace camscope {

/// Compares the takes that the two show, a frame of A with a frame of B. Throws as compare() does.
/// `adjust` is shown each pair of columns first.
Comparison compareTake(const Recording& a, const Recording& b, const CompareOptions& options,
                       const std::function<void(ColumnPair&)>& adjust = {});

/// Only the first step of that: the result has its sides, its alignment and its row offset.
Comparison alignTake(const Recording& a, const Recording& b, const CompareOptions& options);

} // namespace camscope
