#pragma once

#include <functional>

namespace camscope {

/// Called with the fraction of a task that is done, from 0 to 1. It may throw to cancel the task.
using Progress = std::function<void(double)>;

} // namespace camscope
