#pragma once

#include "camscope/analysis/compare.h"

/// How far apart two cameras are, as figures that mean the same for any engine.
namespace camscope {

namespace measure {
constexpr std::string_view distance = "distance"; ///< Between the eyes, in A's units.
constexpr std::string_view angle = "angle";       ///< Between the views, in degrees.
} // namespace measure

/// On A's rows, with gaps where either side has none. Each is missing if the two do not both have that part.
struct Separation {
    std::optional<Column> distance;
    std::optional<Column> angle;

    /// Those that there are.
    std::vector<Column> columns() const;
};

/// The comparison must be aligned. The angle is that of the whole turn from one view to the other if both
/// know their roll, and otherwise that between their directions.
Separation separationOf(const Comparison& comparison);

struct Spread {
    double rms = 0;
    double max = 0;
    FrameIndex maxRow = 0;
};

/// Nothing if there is no column or it is all gaps. NaN counts as infinitely far.
std::optional<Spread> spreadOf(const std::optional<Column>& column);

/// Where `rules` name a measure, puts it in place of the pairs that it is made from.
void applyMeasureRules(std::span<const ToleranceRule> rules, const Comparison& comparison,
                       std::vector<ColumnPair>& pairs);

} // namespace camscope
