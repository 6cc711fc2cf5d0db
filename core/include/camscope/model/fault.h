#pragma once

#include "camscope/model/field.h"

#include <optional>
#include <string_view>

namespace camscope {

/// Why a rig could not go on.
struct Fault {
    std::optional<FieldId> field; ///< The parameter, input or state at fault.
    std::string_view cause;
};

/// How a pure step, which knows its structs but no schema, reports a fault. Rig::faultOf() turns it into a
/// Fault before it leaves the rig.
struct BadMember {
    const void* member = nullptr;
    std::string_view cause;
};

/// Empty when the step succeeded.
using StepResult = std::optional<BadMember>;

} // namespace camscope
