#pragma once

#include "core/math/ps2_arithmetic.h"

/// The C library's trigonometry (fdlibm's algorithms) in the console's arithmetic.
namespace camscope::ps2 {

/// These match the library for angles up to about ±201. Beyond that the result is meaningless.
Number sinf(Number x);
Number cosf(Number x);

Number atanf(Number x);
Number atan2f(Number y, Float x);

} // namespace camscope::ps2
