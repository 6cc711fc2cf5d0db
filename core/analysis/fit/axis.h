#pragma once

#include "core/analysis/fit/fit.h"

namespace camscope::fitting {

/// A value for each axis, which its field accepts.
using Values = std::vector<double>;

/// Whether a field's numbers only name things, so that 7 is no nearer to 8 than to 200.
bool isCategorical(const Field& field);

/// The values that one free parameter may take.
class Axis {
public:
    /// Throws an Error if the field cannot be set, or takes no value within the limits.
    Axis(const Field& field, const FreeParameter& free);

    const Field& field() const { return *m_field; }
    bool isCategorical() const { return fitting::isCategorical(*m_field); }
    bool isWhole() const { return m_field->type != ValueType::Float; }
    double low() const { return m_low; }
    double high() const { return m_high; }
    bool isAtGivenLimit(double value) const;

    /// The field's default, or if that is outside the limits, a value within them.
    double start() const { return m_start; }

    /// The nearest value that the field can hold within the limits.
    double nearest(double number) const;

    /// What counts as a large change from `value`.
    double sizeAt(double value) const;

    /// A small change from `value` that still stands well clear of the rig's rounding.
    double nudgeAt(double value) const;

    /// Values to try instead of `value`: each one of a categorical field, or a series across the range.
    std::vector<double> candidates(double value) const;

    /// A plausible value for each `share` from 0 to 1.
    double spread(double share) const;

private:
    const Field* m_field;
    FreeParameter m_given;
    double m_low;
    double m_high;
    double m_start;
};

} // namespace camscope::fitting
