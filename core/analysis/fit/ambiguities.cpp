#include "core/analysis/fit/ambiguities.h"

#include "core/analysis/fit/least_squares.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace camscope::fitting {
namespace {

/// "1, 10 and 12", with a run of numbers as "14 to 255".
std::string describeWholes(std::vector<double> values) {
    std::ranges::sort(values);
    std::vector<std::string> runs;
    for (std::size_t first = 0; first < values.size();) {
        std::size_t last = first;
        while (last + 1 < values.size() && values[last + 1] == values[last] + 1)
            ++last;
        last = last - first < 2 ? first : last;
        runs.push_back(last == first ? fmt::format("{}", values[first])
                                     : fmt::format("{} to {}", values[first], values[last]));
        first = last + 1;
    }
    return listOf(runs);
}

Ambiguity noEffect() {
    return {Ambiguity::Kind::NoEffect, "it has no effect on what was recorded"};
}

/// Tries values around a minimum, to see which others the data would allow.
class Prober {
public:
    Prober(Objective& objective, const Minimum& minimum)
        : m_objective(objective), m_best(minimum.trial), m_scope(minimum.scope),
          // Two standard errors, treating the residuals as independent noise.
          m_slack(4 * m_best.misfit.costPerCell()), m_numeric(numericAxes(objective)) {
        if (m_numeric.size() > 1)
            m_slopes = objective.slopesAt(m_best.values, m_numeric, m_scope);
        if (m_slopes)
            m_ownCurvatures = ownCurvatures(*m_slopes);
    }

    std::optional<Ambiguity> ambiguityOf(std::size_t index) {
        const Axis& axis = m_objective.axes()[index];
        if (axis.low() == axis.high())
            return std::nullopt;
        if (axis.isCategorical())
            return amongCategories(index);
        if (auto ambiguity = alone(index))
            return ambiguity;
        if (auto ambiguity = inCombination(index))
            return ambiguity;
        if (axis.isAtGivenLimit(m_best.values[index]) && !m_best.misfit.isExact())
            return Ambiguity{Ambiguity::Kind::AtLimit,
                             "it is at its limit, and a better value may lie beyond"};
        return std::nullopt;
    }

private:
    bool isAsGood(const Misfit& misfit) const {
        return misfit.cost <= m_best.misfit.cost + m_slack ||
               (misfit.isExact() && misfit.worst <= std::max(2 * m_best.misfit.worst, 0.002));
    }

    Trial attempt(std::size_t axis, double value, double limit) {
        Values values = m_best.values;
        values[axis] = value;
        return m_objective.attempt(std::move(values), m_scope, limit);
    }

    bool allows(std::size_t axis, double value) {
        return isAsGood(attempt(axis, value, m_best.misfit.cost + m_slack).misfit);
    }

    /// 1% of the value, or for one near 0, a fifth of a step.
    double marginOf(std::size_t index) const {
        const Axis& axis = m_objective.axes()[index];
        const double margin = axis.sizeAt(m_best.values[index]) / 100;
        return axis.isWhole() ? std::ceil(margin) : margin;
    }

    std::optional<Ambiguity> amongCategories(std::size_t axis) {
        std::vector<double> allowed = m_objective.axes()[axis].candidates(m_best.values[axis]);
        const bool anyIsRuledOut =
            std::erase_if(allowed, [&](double value) { return !allows(axis, value); }) > 0;
        if (allowed.empty())
            return std::nullopt;
        if (!anyIsRuledOut)
            return noEffect();
        allowed.push_back(m_best.values[axis]);
        return Ambiguity{Ambiguity::Kind::SeveralValues,
                         "these fit equally well: " + describeWholes(allowed)};
    }

    /// The farthest value in `direction` that the data allows, if that is a margin or more away.
    std::optional<double> edgeOf(std::size_t index, double direction) {
        const Axis& axis = m_objective.axes()[index];
        const double value = m_best.values[index];
        const double end = direction > 0 ? axis.high() : axis.low();
        double good = value;
        double bad = axis.nearest(value + direction * marginOf(index));
        if (std::abs(end - value) < marginOf(index) || !allows(index, bad))
            return std::nullopt;
        // Far enough out, the rig's own arithmetic overflows, which says nothing about the data.
        for (int leap = 0; leap < 6; ++leap) {
            good = std::exchange(bad, axis.nearest(value + (bad - value) * 6));
            if (good == end)
                return end;
            if (!allows(index, bad))
                return bisect(index, good, bad);
        }
        return end;
    }

    double bisect(std::size_t index, double good, double bad) {
        const Axis& axis = m_objective.axes()[index];
        for (int halving = 0; halving < 160 && std::abs(bad - good) > axis.sizeAt(good) / 500; ++halving) {
            const double middle = axis.nearest((good + bad) / 2);
            if (middle == good || middle == bad)
                break;
            (allows(index, middle) ? good : bad) = middle;
        }
        return good;
    }

    std::optional<Ambiguity> alone(std::size_t index) {
        const Axis& axis = m_objective.axes()[index];
        const double value = m_best.values[index];
        const std::optional<double> below = edgeOf(index, -1);
        const std::optional<double> above = edgeOf(index, 1);
        if (!below && !above)
            return std::nullopt;
        const double low = below.value_or(value);
        const double high = above.value_or(value);
        if (low == axis.low() && high == axis.high())
            return noEffect();
        const std::string range = low == axis.low() ? fmt::format("up to about {:.5g}", high)
                                  : high == axis.high()
                                      ? fmt::format("from about {:.5g} up", low)
                                      : fmt::format("from about {:.5g} to {:.5g}", low, high);
        return Ambiguity{Ambiguity::Kind::SeveralValues, fmt::format("any value {} fits as well", range)};
    }

    /// A cheap test, from the slopes, of whether other axes might compensate for this one. The full test
    /// takes many runs.
    bool mayCombine(std::size_t index) const {
        if (!m_slopes)
            return m_numeric.size() > 1;
        const auto place = static_cast<std::size_t>(std::ranges::find(m_numeric, index) - m_numeric.begin());
        const double own = m_ownCurvatures[place];
        const double nudges = marginOf(index) / m_objective.axes()[index].nudgeAt(m_best.values[index]);
        return own <= m_slopes->curvature[place * (m_numeric.size() + 1)] / 100 ||
               own * nudges * nudges / 2 <= 4 * m_slack;
    }

    std::optional<Ambiguity> inCombination(std::size_t index) {
        if (!mayCombine(index))
            return std::nullopt;
        const std::vector<std::size_t> others = numericAxes(m_objective, index);
        for (const double move : {marginOf(index), -marginOf(index)}) {
            const double value = m_objective.axes()[index].nearest(m_best.values[index] + move);
            if (std::abs(value - m_best.values[index]) < std::abs(move) / 2)
                continue;
            const Trial trial = descend(m_objective, attempt(index, value, infinity), others, m_scope);
            if (!isAsGood(trial.misfit))
                continue;
            std::vector<std::string> partners;
            for (const std::size_t other : others) {
                if (std::abs(trial.values[other] - m_best.values[other]) > marginOf(other) / 50)
                    partners.push_back(m_objective.axes()[other].field().name);
            }
            return Ambiguity{Ambiguity::Kind::Combination,
                             fmt::format("only its combination with {} is determined",
                                         partners.empty() ? "the others" : listOf(partners))};
        }
        return std::nullopt;
    }

    Objective& m_objective;
    const Trial& m_best;
    Scope m_scope;
    double m_slack; ///< A cost that exceeds the best by less than this counts as equally good.
    std::vector<std::size_t> m_numeric;
    std::optional<Slopes> m_slopes;
    std::vector<double> m_ownCurvatures;
};

} // namespace

std::vector<std::optional<Ambiguity>> findAmbiguities(Objective& objective, const Minimum& minimum) {
    Prober prober(objective, minimum);
    std::vector<std::optional<Ambiguity>> ambiguities(objective.axes().size());
    for (std::size_t axis = 0; axis < ambiguities.size(); ++axis)
        ambiguities[axis] = prober.ambiguityOf(axis);
    return ambiguities;
}

} // namespace camscope::fitting
