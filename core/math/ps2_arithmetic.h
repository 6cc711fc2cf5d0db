#pragma once

#include "core/math/ps2_float.h"
#include "core/math/ps2_float_mode.h"

#include <concepts>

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

class Number;

/// The operations of the FPU and the vector units, under either model.
class Arithmetic {
public:
    constexpr explicit Arithmetic(FloatMode mode) : m_truncates(mode == FloatMode::Truncate) {}

    constexpr bool truncates() const { return m_truncates; }

    /// `a`, for use in a formula: `fpu(a) * b + c`.
    constexpr Number operator()(Float a) const;

    Float add(Float a, Float b) const { return m_truncates ? truncating::add(a, b) : console::add(a, b); }
    Float subtract(Float a, Float b) const { return add(a, -b); }
    Float multiply(Float a, Float b) const {
        return m_truncates ? truncating::multiply(a, b) : console::multiply(a, b);
    }
    Float divide(Float a, Float b) const {
        return m_truncates ? truncating::divide(a, b) : console::divide(a, b);
    }
    Float sqrt(Float a) const { return m_truncates ? truncating::sqrt(a) : console::sqrt(a); }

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

/// A float together with the model that its operators use. A bare Float has no + - * /, so no part of a
/// formula can use the wrong model by accident.
class Number {
public:
    constexpr Number(Float value, Arithmetic fpu) : m_value(value), m_fpu(fpu) {}

    constexpr operator Float() const { return m_value; }
    constexpr Float value() const { return m_value; }
    constexpr Arithmetic fpu() const { return m_fpu; }

    friend constexpr Number operator-(Number a) { return a.m_fpu(-a.m_value); }
    friend constexpr Number abs(Number a) { return a.m_fpu(abs(a.m_value)); }
    friend Number sqrt(Number a) { return a.m_fpu(a.m_fpu.sqrt(a)); }

private:
    Float m_value;
    Arithmetic m_fpu;
};

constexpr Number Arithmetic::operator()(Float a) const {
    return {a, *this};
}

/// Runs `work(fpu)`, compiled once for each model, so that a long formula does not test the model at every
/// operation.
template <class Work>
[[gnu::flatten]] auto specialised(Arithmetic fpu, Work work) {
    return fpu.truncates() ? work(Arithmetic(FloatMode::Truncate)) : work(Arithmetic(FloatMode::Console));
}

/// Two operands, of which at least one is a Number and so gives the model.
template <class A, class B>
concept Operands = (std::same_as<A, Number> && std::convertible_to<B, Float>) ||
                   (std::same_as<A, Float> && std::same_as<B, Number>);

template <class A, class B>
constexpr Arithmetic fpuOf(A a, B b) {
    if constexpr (std::same_as<A, Number>)
        return a.fpu();
    else
        return b.fpu();
}

template <class A, class B>
Number operator+(A a, B b) requires Operands<A, B> {
    return {fpuOf(a, b).add(a, b), fpuOf(a, b)};
}

template <class A, class B>
Number operator-(A a, B b) requires Operands<A, B> {
    return {fpuOf(a, b).subtract(a, b), fpuOf(a, b)};
}

template <class A, class B>
Number operator*(A a, B b) requires Operands<A, B> {
    return {fpuOf(a, b).multiply(a, b), fpuOf(a, b)};
}

template <class A, class B>
Number operator/(A a, B b) requires Operands<A, B> {
    return {fpuOf(a, b).divide(a, b), fpuOf(a, b)};
}

} // namespace camscope::ps2
