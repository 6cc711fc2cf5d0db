#pragma once

#include "camscope/analysis/compare.h"

namespace camscope {

/// q and -q are one rotation. So if `pairs` have a camera's quaternion, this turns B's round on each row
/// where it points away from A's. The comparison must be aligned.
void matchQuaternionSigns(const Comparison& comparison, std::vector<ColumnPair>& pairs);

} // namespace camscope
