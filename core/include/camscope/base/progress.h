#pragma once

#include <functional>

namespace camscope {

/// Told the share of the work that is done, from 0 to 1. It may throw to stop the work.
using Progress = std::function<void(double)>;

} // namespace camscope
