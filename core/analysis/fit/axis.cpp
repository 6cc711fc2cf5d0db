#include "core/analysis/fit/axis.h"

#include "camscope/base/error.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace camscope::fitting {
namespace {

constexpr int maxCategories = 1024;
constexpr int evenRungs = 24;

template <class T>
Domain domainOf() {
    return {std::numeric_limits<T>::lowest(), std::numeric_limits<T>::max()};
}

Domain storableIn(const Field& field) {
    if (field.type == ValueType::Float)
        return domainOf<float>();
    if (field.type == ValueType::Flag)
        return {0, 1};
    if (field.storage.width == Storage::Width::Word)
        return domainOf<std::int32_t>();
    return field.storage.width == Storage::Width::Unsigned8 ? domainOf<std::uint8_t>()
                                                            : domainOf<std::int16_t>();
}

/// The value of the field's type at `limit`, or the next one in `direction` if its domain leaves that out.
double inside(const Field& field, double limit, float direction) {
    if (field.type != ValueType::Float) {
        const double whole = direction > 0 ? std::ceil(limit) : std::floor(limit);
        return field.domain.contains(whole) ? whole : whole + direction;
    }
    const float real = Value::nearest(field.type, limit).asFloat();
    return field.domain.contains(real) ? real
                                       : std::nextafter(real, direction * std::numeric_limits<float>::max());
}

} // namespace

bool isCategorical(const Field& field) {
    return !isReal(field.type) && (field.unit.empty() || !field.choices.empty());
}

Axis::Axis(const Field& field, const FreeParameter& free)
    : m_field(&field), m_given(free), m_start(field.defaultValue.number()) {
    if (!field.editable())
        throw Error(field.name + " is worked out afresh on each frame, so it has no value to find");
    const Domain storable = storableIn(field);
    m_low = inside(field, std::max({free.low.value_or(storable.low), storable.low, field.domain.low}), 1);
    m_high =
        inside(field, std::min({free.high.value_or(storable.high), storable.high, field.domain.high}), -1);
    if (!(m_low <= m_high)) {
        const std::string domain = field.domain.describe();
        throw Error(fmt::format("{} takes no value within those limits{}", field.name,
                                domain.empty() ? "" : "; it must be " + domain));
    }
    if (m_start < m_low || m_start > m_high)
        m_start = nearest(free.low && free.high ? (m_low + m_high) / 2 : m_start);
}

bool Axis::isAtGivenLimit(double value) const {
    return (m_given.low && value == m_low) || (m_given.high && value == m_high);
}

double Axis::nearest(double number) const {
    return Value::nearest(m_field->type, std::clamp(number, m_low, m_high)).number() + 0.0; // Never -0.
}

double Axis::sizeAt(double value) const {
    return std::max(std::abs(value), 20 * m_field->step);
}

double Axis::nudgeAt(double value) const {
    return isWhole() ? std::max(1.0, std::round(m_field->step)) : sizeAt(value) / 1000;
}

std::vector<double> Axis::candidates(double value) const {
    std::vector<double> values;
    const auto add = [&](double number) {
        const double held = nearest(number);
        if (held != value && std::ranges::find(values, held) == values.end())
            values.push_back(held);
    };
    if (isCategorical()) {
        for (const Choice& choice : m_field->choices)
            add(choice.value);
        // A code that is kept in a whole word is still nearly always small.
        const bool isFew = m_high - m_low < maxCategories;
        const double first = isFew ? m_low : nearest(-1);
        for (int i = 0; i < (isFew ? maxCategories : 257) && first + i <= m_high; ++i)
            add(first + i);
        add(m_start);
        return values;
    }

    for (const double share : {0.05, 0.12, 0.25, 0.45, 0.7}) {
        add(value - share * sizeAt(value));
        add(value + share * sizeAt(value));
    }
    if (m_given.low && m_given.high) {
        for (int rung = 0; rung <= evenRungs; ++rung)
            add(spread(static_cast<double>(rung) / evenRungs));
        return values;
    }
    add(0);
    for (int power = 2; power <= 12; ++power) {
        add(std::ldexp(m_field->step, power));
        add(-std::ldexp(m_field->step, power));
    }
    return values;
}

double Axis::spread(double share) const {
    if (m_given.low && m_given.high)
        return nearest(std::lerp(m_low, m_high, share));
    const double side = 2 * share - 1;
    return nearest(m_start == 0 ? 5 * side * sizeAt(0) : m_start * std::pow(4, side));
}

} // namespace camscope::fitting
