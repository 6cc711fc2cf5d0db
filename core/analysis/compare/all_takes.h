#pragma once

#include "camscope/analysis/compare.h"

namespace camscope {

/// compare(), where either side has several takes or cameras. Cameras pair up by name and takes in order.
/// Each row is compared once, with the row that the same take of the other side wrote for its frame.
Comparison compareAllTakes(const Recording& a, const Recording& b, const CompareOptions& options);

/// The take of `b` that compareAllTakes() compares with that of `a`, if it has one.
std::optional<TakeIndex> counterpartOf(const Recording& a, TakeIndex take, const Recording& b);

} // namespace camscope
