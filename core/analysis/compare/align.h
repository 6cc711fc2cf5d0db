#pragma once

#include "core/analysis/compare/column_pair.h"

namespace camscope {

/// The row offset (B's row less A's) at which the columns move together; nothing if there is none.
///
/// An offset at which they start out together wins, since what follows is the difference being looked for.
/// Failing that, the one at which most of their movement agrees. Ties go to the nearest to `preferred`.
/// But none wins that would hide a difference which another good offset shows.
/// It takes time in proportion to the rows.
std::optional<FrameIndex> findRowOffset(std::span<const ColumnPair> columns, FrameIndex preferred);

} // namespace camscope
