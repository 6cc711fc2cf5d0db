#pragma once

#include <cstdint>

namespace camscope {

/// Two models of the PlayStation 2's float arithmetic.
enum class FloatMode : std::uint8_t {
    Truncate, ///< The exact result, cut toward zero. The boss camera's reference traces use it.
    Console,  ///< The hardware's one guard bit, and its inexact multiplier and divider.
};

} // namespace camscope
