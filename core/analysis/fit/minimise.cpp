#include "core/analysis/fit/minimise.h"

#include "core/analysis/fit/least_squares.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <random>

namespace camscope::fitting {
namespace {

constexpr FrameIndex firstHorizon = 1200;
constexpr FrameIndex horizonGrowth = 12;
constexpr int maxSweeps = 6;
constexpr int maxRestarts = 12;

/// Costs within this share of each other are taken for the same minimum.
constexpr double sameMinimum = 1e-3;

double rounded(double value, int digits) {
    return parseNumber<double>(fmt::format("{:.{}g}", value, digits)).value_or(value);
}

/// The search within one scope. Each part stops as soon as the fit is exact.
class Search {
public:
    Search(Objective& objective, Scope scope, const Values& start)
        : m_objective(objective), m_axes(objective.axes()), m_numeric(numericAxes(objective)), m_scope(scope),
          m_best(descended(objective.attempt(start, scope))) {}

    const Trial& best() const { return m_best; }
    bool isDone() const { return m_best.misfit.isExact(); }

    void startAlsoFrom(const Values& values) {
        if (!isDone() && values != m_best.values)
            offer(descended(m_objective.attempt(values, m_scope)));
    }

    /// Looks for a better minimum along each axis in turn, for as long as that helps. Unless `isThorough`, it
    /// skips the axes that have a usable gradient.
    void sweep(bool isThorough) {
        std::size_t unhelpful = 0;
        for (std::size_t turn = 0; turn < maxSweeps * m_axes.size() && unhelpful < m_axes.size() && !isDone();
             ++turn) {
            const std::size_t axis = turn % m_axes.size();
            const double before = m_best.misfit.cost;
            if (isThorough || m_axes[axis].isCategorical() || isFlatAlong(axis))
                scan(axis);
            if (isThorough || m_axes[axis].isWhole())
                closeIn(axis);
            unhelpful = m_best.misfit.cost < before * (1 - sameMinimum) ? 0 : unhelpful + 1;
        }
    }

    /// Descends from scattered values, until several have ended at the best minimum.
    void restart() {
        std::seed_seq seed{m_axes.size()};
        std::mt19937 random(seed);
        int agreeing = 0;
        for (int i = 0; i < maxRestarts && agreeing < 3 && !m_numeric.empty() && !isDone(); ++i) {
            Values values = m_best.values;
            for (const std::size_t axis : m_numeric)
                values[axis] = m_axes[axis].spread(std::ldexp(static_cast<double>(random()), -32));
            Trial trial = descended(m_objective.attempt(std::move(values), m_scope));
            const double ratio = trial.misfit.cost / m_best.misfit.cost;
            agreeing = ratio < 1 - sameMinimum ? 0 : agreeing + (ratio < 1 + sameMinimum ? 1 : 0);
            offer(std::move(trial));
        }
    }

    /// Prefers short decimals, which is what people type, and then the starting values, if they fit no worse.
    void tidy() {
        for (int digits = 6; digits >= 1; --digits) {
            Values all = m_best.values;
            for (const std::size_t axis : m_numeric)
                all[axis] = m_axes[axis].nearest(rounded(all[axis], digits));
            takeIfNoWorse(all);
            for (std::size_t i = 0; i < m_numeric.size() && m_numeric.size() > 1 && isDone(); ++i)
                takeIfNoWorse(with(m_numeric[i], all[m_numeric[i]]));
        }
        for (std::size_t axis = 0; axis < m_axes.size(); ++axis) {
            if (!m_axes[axis].isCategorical())
                takeIfNoWorse(with(axis, 0));
            takeIfNoWorse(with(axis, m_axes[axis].start()));
        }
    }

private:
    Values with(std::size_t axis, double value) const {
        Values values = m_best.values;
        values[axis] = m_axes[axis].nearest(value);
        return values;
    }

    Trial descended(Trial trial) { return descend(m_objective, std::move(trial), m_numeric, m_scope); }

    bool offer(Trial trial) {
        const bool isBetter = trial.misfit.cost < m_best.misfit.cost;
        if (isBetter)
            m_best = std::move(trial);
        return isBetter;
    }

    void takeIfNoWorse(const Values& values) {
        if (values == m_best.values)
            return;
        if (Trial trial = m_objective.attempt(values, m_scope, m_best.misfit.cost);
            trial.misfit.cost <= m_best.misfit.cost)
            m_best = std::move(trial);
    }

    bool isFlatAlong(std::size_t axis) {
        const auto slopes = m_objective.slopesAt(m_best.values, std::span(&axis, 1), m_scope);
        return !slopes || slopes->curvature.front() == 0;
    }

    /// Tries the axis's candidates and descends from the best few, even if they start out worse: the right
    /// byte may look wrong until a related number is right too.
    void scan(std::size_t axis) {
        const std::size_t wanted = m_numeric.empty() ? 1 : m_axes[axis].isCategorical() ? 12 : 2;
        const auto costOf = [](const Trial& trial) { return trial.misfit.cost; };
        std::vector<Trial> leads;
        for (const double value : m_axes[axis].candidates(m_best.values[axis])) {
            const double limit = m_numeric.empty() && leads.empty() ? m_best.misfit.cost
                                 : leads.size() < wanted            ? infinity
                                                                    : costOf(leads.back());
            Trial trial = m_objective.attempt(with(axis, value), m_scope, limit);
            // An equal cost means an equal run, and so nothing new to descend from.
            const double cost = costOf(trial);
            if (cost >= limit || cost == m_best.misfit.cost || std::ranges::count(leads, cost, costOf) > 0)
                continue;
            leads.insert(std::ranges::upper_bound(leads, cost, {}, costOf), std::move(trial));
            leads.resize(std::min(leads.size(), wanted));
            if (leads.front().misfit.isExact())
                break;
        }
        for (Trial& lead : leads) {
            if (!isDone())
                offer(descended(std::move(lead)));
        }
    }

    /// A search by ever shorter strides, which needs no slope.
    void closeIn(std::size_t index) {
        const Axis& axis = m_axes[index];
        if (axis.isCategorical())
            return;
        const double shortest = axis.isWhole() ? 0.6 : axis.nudgeAt(m_best.values[index]);
        const auto improves = [&](double move) {
            const Values values = with(index, m_best.values[index] + move);
            return values != m_best.values && offer(m_objective.attempt(values, m_scope, m_best.misfit.cost));
        };
        double stride = axis.sizeAt(m_best.values[index]) / 16;
        for (int moves = 0; stride >= shortest && moves < 64 && !isDone(); ++moves) {
            if (!improves(stride) && !improves(-stride))
                stride /= 2;
        }
    }

    Objective& m_objective;
    const std::vector<Axis>& m_axes;
    std::vector<std::size_t> m_numeric;
    Scope m_scope;
    Trial m_best;
};

/// `known` is the best for a shorter stretch of the recording, or the start with no misfit yet.
Minimum minimiseThrough(Objective& objective, FrameIndex last, const Trial& known) {
    const Scope free{last, false};
    const Scope resynced{last, true};
    // Fit the camera alone first. Other state, such as a position on screen, can vary wildly and mislead the
    // search.
    Values start = known.values;
    if (objective.hasCamera() && std::isinf(known.misfit.cost))
        start = Search(objective, {.last = last, .isCameraOnly = true}, start).best().values;
    Search search(objective, free, start);
    const bool isThorough = std::isinf(known.misfit.cost) ||
                            search.best().misfit.costPerCell() > 1.25 * known.misfit.costPerCell();

    std::optional<Search> stepwise;
    if (!search.isDone() && objective.canResync()) {
        stepwise.emplace(objective, resynced, known.values);
        if (isThorough)
            stepwise->sweep(isThorough);
        search.startAlsoFrom(stepwise->best().values);
    }
    search.sweep(isThorough);
    if (isThorough) {
        const double before = search.best().misfit.cost;
        search.restart();
        if (search.best().misfit.cost < before * (1 - sameMinimum))
            search.sweep(isThorough);
    }

    // If each single step is exact but the whole run is not, the starting state is wrong. Values that
    // compensate for it would be wrong too.
    const bool isOnlyStepwise = !search.isDone() && stepwise && stepwise->isDone() &&
                                !objective.attempt(search.best().values, resynced, 0).misfit.isExact();
    Search& chosen = isOnlyStepwise ? *stepwise : search;
    chosen.tidy();
    return {chosen.best(), isOnlyStepwise ? resynced : free};
}

} // namespace

Minimum minimise(Objective& objective) {
    Minimum minimum;
    for (const Axis& axis : objective.axes())
        minimum.trial.values.push_back(axis.start());

    // The full search runs on the first frames only. The rest of a long recording usually just confirms its
    // result.
    const FrameRange frames = objective.target().frames;
    for (FrameIndex horizon = firstHorizon;; horizon *= horizonGrowth) {
        const bool isLast = frames.last - frames.first < 2 * horizon;
        minimum = minimiseThrough(objective, isLast ? frames.last : frames.first + horizon, minimum.trial);
        if (isLast)
            return minimum;
    }
}

} // namespace camscope::fitting
