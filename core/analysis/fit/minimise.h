#pragma once

#include "core/analysis/fit/objective.h"

namespace camscope::fitting {

/// The best values found, and the scope in which they were judged.
struct Minimum {
    Trial trial;
    Scope scope;
};

/// Searches from the axes' starting values. The misfit is infinite if every run faulted.
Minimum minimise(Objective& objective);

} // namespace camscope::fitting
