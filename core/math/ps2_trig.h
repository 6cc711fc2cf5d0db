#pragma once

#include "camscope/math/ps2_float.h"

/// The C library's trigonometry (fdlibm's algorithms) in the console's arithmetic.
namespace camscope::ps2 {

/// These are the library's up to about ±201. Beyond that they return a number that means nothing.
Float sinf(Float x);
Float cosf(Float x);

Float atanf(Float x);
Float atan2f(Float y, Float x);

} // namespace camscope::ps2
