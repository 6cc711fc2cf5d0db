#pragma once

#include "camscope/analysis/compare.h"

#include <algorithm>

namespace camscope {

/// The rows of A that B has too, when B's row is A's plus `rowOffset`.
inline std::optional<FrameRange> sharedRows(FrameIndex countA, FrameIndex countB, std::int64_t rowOffset) {
    const std::int64_t first = std::max<std::int64_t>(0, -rowOffset);
    const std::int64_t end = std::min<std::int64_t>(countA, countB - rowOffset);
    if (first >= end)
        return std::nullopt;
    return FrameRange{static_cast<FrameIndex>(first), static_cast<FrameIndex>(end - 1)};
}

} // namespace camscope
