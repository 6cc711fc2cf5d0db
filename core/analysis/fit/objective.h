#pragma once

#include "camscope/model/stepper.h"
#include "core/analysis/fit/axis.h"
#include "core/analysis/fit/target.h"
#include "core/analysis/fit/trial_run.h"

#include <variant>

namespace camscope::fitting {

constexpr double infinity = std::numeric_limits<double>::infinity();

/// How badly a run fits. Differences are in each field's steps. A run that faults is infinitely bad.
struct Misfit {
    double cost = infinity; ///< Half the sum of squares, but a large difference counts only in proportion.
    double worst = infinity;
    std::int64_t cells = 0;

    /// No difference is more than rounding explains.
    bool isExact() const { return worst <= 0.01; }
    double costPerCell() const { return cost / static_cast<double>(std::max<std::int64_t>(cells, 1)); }
};

struct Trial {
    Values values;
    Misfit misfit;
};

/// How a run is compared with the target.
struct Scope {
    FrameIndex last = 0;
    bool resyncs = false;      ///< Each step starts from the recorded state, so that errors do not build up.
    bool isCameraOnly = false; ///< Only the eye and the look-at count.
};

/// The normal equations of the least-squares step, for some of the axes and in units of their nudges.
struct Slopes {
    std::vector<double> curvature; ///< A symmetric matrix.
    std::vector<double> gradient;
};

/// Runs the rig with trial values and measures the outcome. It stores nothing for each frame.
class Objective {
public:
    /// `problem` must outlive it. Throws an Error if the problem is invalid.
    Objective(const FitProblem& problem, Progress progress);

    const std::vector<Axis>& axes() const { return m_axes; }
    const RecordedCamera& target() const { return m_target; }

    /// Whether the target has state that one step hands to the next.
    bool canResync() const;

    bool hasCamera() const;

    /// What to put after the problem's edits to run with `values`.
    EditList editsFor(const Values& values) const;

    /// Gives up, as infinitely bad, once the run is not exact and its cost is above `limit`.
    Trial attempt(Values values, Scope scope, double limit = infinity);

    /// Nothing if the rig faults.
    std::optional<Slopes> slopesAt(const Values& values, std::span<const std::size_t> axes, Scope scope);

    /// FitResult::error for a run with `added` after the problem's edits.
    std::variant<double, RunFault> errorWith(const EditList& added);

private:
    TrialRun runWith(const EditList& added, Scope scope) const;
    bool counts(const Observed& observed, FrameIndex frame, Scope scope) const;
    void countStep();
    void reportProgress() const;

    const FitProblem& m_problem;
    std::vector<Axis> m_axes;
    RecordedCamera m_target;
    Recording m_source; ///< The inputs, with the target's state for a Stepper to adopt.
    Progress m_progress;
    std::int64_t m_steps = 0;
};

} // namespace camscope::fitting
