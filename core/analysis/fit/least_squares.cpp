#include "core/analysis/fit/least_squares.h"

#include <Eigen/Cholesky>

#include <algorithm>
#include <cmath>

namespace camscope::fitting {
namespace {

constexpr int maxIterations = 40;
constexpr int maxRefusals = 7;
constexpr double minDamping = 1e-7;
constexpr double minGain = 1e-4; ///< Descent ends when a step removes less than this share of the cost.

/// Solves (JᵀJ + damping · diag JᵀJ) x = `right`. An axis with no slope gets its entry of `right` back.
Eigen::VectorXd solveDamped(const Slopes& slopes, double damping, const Eigen::VectorXd& right) {
    Eigen::MatrixXd matrix = Eigen::MatrixXd::Map(slopes.curvature.data(), right.size(), right.size());
    for (double& entry : matrix.diagonal())
        entry = entry > 0 ? entry * (1 + damping) : 1;
    return matrix.ldlt().solve(right);
}

/// Removes each axis that is stopped at a limit, so that the step for the others does not assume that it
/// moves.
void holdAtLimits(Slopes& slopes, const Objective& objective, const Values& values,
                  std::span<const std::size_t> axes) {
    for (std::size_t i = 0; i < axes.size(); ++i) {
        const Axis& axis = objective.axes()[axes[i]];
        if (values[axes[i]] != (slopes.gradient[i] > 0 ? axis.low() : axis.high()))
            continue;
        slopes.gradient[i] = 0;
        for (std::size_t j = 0; j < axes.size(); ++j)
            slopes.curvature[i * axes.size() + j] = slopes.curvature[j * axes.size() + i] = 0;
    }
}

Values stepFrom(Values values, const Objective& objective, std::span<const std::size_t> axes,
                const Slopes& slopes, double damping) {
    const Eigen::VectorXd nudges =
        solveDamped(slopes, damping, Eigen::VectorXd::Map(slopes.gradient.data(), std::ssize(axes)));
    for (std::size_t i = 0; i < axes.size(); ++i) {
        const Axis& axis = objective.axes()[axes[i]];
        double& value = values[axes[i]];
        const double move = -nudges[static_cast<Eigen::Index>(i)] * axis.nudgeAt(value);
        // Steps are limited, since a long one tends to land where a clamp hides the parameter and the
        // gradient is zero.
        const double reach = axis.sizeAt(value) * (move * value < 0 ? 0.7 : 1.5);
        if (std::isfinite(move))
            value = axis.nearest(value + std::clamp(move, -reach, reach));
    }
    return values;
}

} // namespace

std::vector<std::size_t> numericAxes(const Objective& objective, std::optional<std::size_t> held) {
    std::vector<std::size_t> axes;
    for (std::size_t i = 0; i < objective.axes().size(); ++i) {
        if (!objective.axes()[i].isCategorical() && i != held)
            axes.push_back(i);
    }
    return axes;
}

Trial descend(Objective& objective, Trial start, std::span<const std::size_t> axes, Scope scope) {
    Trial best = std::move(start);
    double damping = 1e-3;
    for (int iteration = 0; iteration < maxIterations && !axes.empty() && best.misfit.cost > 0; ++iteration) {
        std::optional<Slopes> slopes = objective.slopesAt(best.values, axes, scope);
        if (!slopes)
            break;
        holdAtLimits(*slopes, objective, best.values, axes);

        const double before = best.misfit.cost;
        for (int refusal = 0; refusal < maxRefusals; ++refusal) {
            Values values = stepFrom(best.values, objective, axes, *slopes, damping);
            if (values == best.values)
                break;
            if (Trial trial = objective.attempt(std::move(values), scope, before);
                trial.misfit.cost < before) {
                best = std::move(trial);
                damping = std::max(damping / 20, minDamping);
                break;
            }
            if (best.misfit.isExact())
                break;
            damping = std::max(damping * 8, 1e-3);
        }
        if (best.misfit.cost >= before * (1 - minGain))
            break;
    }
    return best;
}

std::vector<double> ownCurvatures(const Slopes& slopes) {
    const Eigen::Index count = std::ssize(slopes.gradient);
    std::vector<double> curvatures(slopes.gradient.size());
    for (Eigen::Index i = 0; i < count; ++i) {
        if (slopes.curvature[i * count + i] > 0)
            curvatures[i] = 1 / solveDamped(slopes, minDamping, Eigen::VectorXd::Unit(count, i))[i];
    }
    return curvatures;
}

} // namespace camscope::fitting
