#pragma once

#include <optional>
#include <string_view>

namespace camscope {

/// Why a step could not go on. It points into the step's own arguments, so that making one costs nothing.
struct Fault {
    const void* member = nullptr; ///< The parameter, input or state at fault.
    std::string_view cause;
};

/// Empty when the step succeeded.
using StepResult = std::optional<Fault>;

} // namespace camscope
