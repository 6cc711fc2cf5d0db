#pragma once

#include "camscope/analysis/compare.h"

namespace camscope {

/// Adds a frame, which must come after all that `ranges` has. `step` is from one frame's number to the next.
void extendRanges(std::vector<NumberRange>& ranges, std::int64_t number, std::int64_t step = 1);

/// Adds to `result`, which is aligned, the frames and the camera's cells that only one side has. Those that a
/// live recording accounts for are left out, and with `excusesStart` so are frames before the later start.
void findOmissions(std::span<const ColumnPair> pairs, bool excusesStart, Comparison& result);

} // namespace camscope
