#pragma once

#include "core/analysis/search/series.h"

namespace camscope {

/// What a plot's height should span, given what each column of its pixels holds. It is all of them, unless a
/// few are so far out that they would flatten the rest.
Extent scaleWithoutSpikes(std::span<const Extent> columns);

/// Round numbers within `scale`, evenly spaced, and at most about `most` of them.
std::vector<double> roundTicks(const Extent& scale, int most);

/// `tick` with as many digits as it takes to tell it from the others of `ticks`.
std::string tickText(double tick, std::span<const double> ticks);

} // namespace camscope
