#pragma once

#include "camscope/math/ps2_float.h"
#include "camscope/math/ps2_float_mode.h"

namespace camscope::ps2 {

/// What the hardware's adder, multiplier and divider give. The order of a product's operands matters: x * 1
/// is x, but 1 * x is usually one step less.
namespace console {

Float add(Float a, Float b);
Float multiply(Float a, Float b);
Float divide(Float a, Float b);
Float sqrt(Float a);

/// As max and min see it: by bit pattern, so -0 is below +0.
bool isBelow(Float a, Float b);

} // namespace console

/// The operations of the FPU and the vector units, under either model.
class Arithmetic {
public:
    constexpr explicit Arithmetic(FloatMode mode) : m_truncates(mode == FloatMode::Truncate) {}

    Float add(Float a, Float b) const { return m_truncates ? a + b : console::add(a, b); }
    Float subtract(Float a, Float b) const { return add(a, -b); }
    Float multiply(Float a, Float b) const { return m_truncates ? a * b : console::multiply(a, b); }
    Float divide(Float a, Float b) const { return m_truncates ? a / b : console::divide(a, b); }
    Float sqrt(Float a) const { return m_truncates ? ps2::sqrt(a) : console::sqrt(a); }

    /// a / sqrt(b).
    Float divideByRoot(Float a, Float b) const;

    /// sum + a * b and sum - a * b. Neither is fused.
    Float multiplyAdd(Float sum, Float a, Float b) const;
    Float multiplySubtract(Float sum, Float a, Float b) const { return multiplyAdd(sum, -a, b); }

    /// These give back one operand unchanged: the first, if they are equal.
    Float maximum(Float a, Float b) const { return isBelow(a, b) ? b : a; }
    Float minimum(Float a, Float b) const { return isBelow(b, a) ? b : a; }

private:
    bool isBelow(Float a, Float b) const { return m_truncates ? a < b : console::isBelow(a, b); }

    bool m_truncates;
};

} // namespace camscope::ps2
