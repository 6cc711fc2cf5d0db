#pragma once

#include "camscope/analysis/compare.h"

#include <algorithm>

namespace camscope {

/// The columns that both have, in A's order. The others are listed in `result`. Throws an Error if that
/// leaves nothing to compare.
std::vector<ColumnPair> pairColumns(const Recording& a, const Recording& b,
                                    std::span<const ToleranceRule> rules, Comparison& result);

/// B's row less A's, where B's frame number is A's plus `offset`. Nothing if their counters never meet so.
std::optional<std::int64_t> rowOffsetFor(const Recording& a, const Recording& b, std::int64_t offset);

/// The rows of A that B has too, when B's row is A's plus `rowOffset`.
inline std::optional<FrameRange> sharedRows(FrameIndex countA, FrameIndex countB, std::int64_t rowOffset) {
    const std::int64_t first = std::max<std::int64_t>(0, -rowOffset);
    const std::int64_t end = std::min<std::int64_t>(countA, countB - rowOffset);
    if (first >= end)
        return std::nullopt;
    return FrameRange{static_cast<FrameIndex>(first), static_cast<FrameIndex>(end - 1)};
}

} // namespace camscope
