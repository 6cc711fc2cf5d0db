#pragma once

#include "core/analysis/fit/objective.h"

namespace camscope::fitting {

/// The indices of the numeric axes, except `held`.
std::vector<std::size_t> numericAxes(const Objective& objective, std::optional<std::size_t> held = {});

/// Goes downhill from `start` along `axes` by Levenberg and Marquardt's method, within their limits.
Trial descend(Objective& objective, Trial start, std::span<const std::size_t> axes, Scope scope);

/// For each axis of `slopes`, the curvature that is left when the others move to make up for it.
std::vector<double> ownCurvatures(const Slopes& slopes);

} // namespace camscope::fitting
