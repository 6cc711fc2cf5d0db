#pragma once

#include "camscope/model/column.h"
#include "core/analysis/diagnosis/footage.h"

namespace camscope::diagnosis {

/// The spacing of 32-bit floats, at most, as a share of their size.
constexpr double floatShare = 0x1p-23;

/// How coarsely `columns` were kept, from their digits and from any grid that their values lie on. They are
/// judged together, since a constant such as 2 says nothing of how it was printed.
Rounding roundingOf(std::span<const Column* const> columns);

/// The size of their largest finite value, near enough.
double largestIn(std::span<const Column* const> columns);

} // namespace camscope::diagnosis
