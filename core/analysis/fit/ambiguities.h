#pragma once

#include "core/analysis/fit/minimise.h"

namespace camscope::fitting {

/// For each axis, why the data does not settle its value at `minimum` to within 1%, if it does not.
std::vector<std::optional<Ambiguity>> findAmbiguities(Objective& objective, const Minimum& minimum);

} // namespace camscope::fitting
