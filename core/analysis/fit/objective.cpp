#include "core/analysis/fit/objective.h"

#include "camscope/model/simulate.h"
#include "core/analysis/compare/sides.h"

#include <algorithm>
#include <cmath>

namespace camscope::fitting {
namespace {

/// Up to about this many steps a difference counts by its square. Beyond, a wrapped angle or a garbled row
/// would outweigh all the rest.
constexpr double squaredUpTo = 4;

/// If a small change moves a value by more steps than this, the rig took another branch, and the difference
/// is no gradient.
constexpr double jumpSteps = 50;

constexpr double maxSteps = 1e9;

double differenceOf(const Observed& observed, const FrameData& data, FrameIndex frame) {
    const Value simulated = data.get(*observed.field);
    const Value recorded = observed.column[frame];
    if (simulated == recorded)
        return 0;
    if (observed.isCategorical)
        return 1;
    // The step grows with the value, so that the rounding of large numbers does not dominate the cost.
    const double step = std::max(observed.field->step, std::abs(recorded.number()) / 1000);
    const double steps = (simulated.number() - recorded.number()) / step;
    return std::abs(steps) < maxSteps ? steps : maxSteps;
}

/// The pseudo-Huber loss is d² / (1 + this), and its weight in a least-squares step is 1 / this.
double softening(double difference) {
    return std::sqrt(1 + difference * difference / (squaredUpTo * squaredUpTo));
}

std::vector<Axis> axesOf(const FitProblem& problem) {
    if (!problem.rerun)
        requireSimulable(*problem.inputs);
    if (problem.free.empty())
        throw Error("no parameter is free, so there is nothing to find");
    std::vector<Axis> axes;
    for (const FreeParameter& free : problem.free) {
        const Field& field = problem.inputs->schema()[free.field];
        if (std::ranges::count(problem.free, free.field, &FreeParameter::field) > 1)
            throw Error(field.name + " is named more than once");
        axes.emplace_back(field, free);
    }
    return axes;
}

Recording sourceOf(const Recording& inputs, const RecordedCamera& target) {
    Recording source = inputs;
    std::erase_if(source.columns, [](const Column& column) { return !column.isInput(); });
    for (const Observed& observed : target.columns) {
        if (!observed.field->derived)
            source.columns.push_back(observed.column);
    }
    source.setMode(RunMode::Simulate);
    return withAdoptableState(source);
}

/// Adds one cell, with its `difference` and its `slope` along each axis.
void accumulate(Slopes& slopes, std::span<const double> slope, double difference) {
    const double weight = 1 / softening(difference);
    for (std::size_t i = 0; i < slope.size(); ++i) {
        if (slope[i] == 0)
            continue;
        slopes.gradient[i] += weight * slope[i] * difference;
        for (std::size_t j = 0; j < slope.size(); ++j)
            slopes.curvature[i * slope.size() + j] += weight * slope[i] * slope[j];
    }
}

} // namespace

Objective::Objective(const FitProblem& problem, Progress progress)
    : m_problem(problem), m_axes(axesOf(problem)), m_target(targetOf(problem)),
      m_source(sourceOf(*problem.inputs, m_target)), m_progress(std::move(progress)) {}

bool Objective::canResync() const {
    return !m_problem.rerun && hasRecordedState(m_source) && m_target.frames.first < m_target.frames.last;
}

bool Objective::hasCamera() const {
    return std::ranges::any_of(m_target.columns, &Observed::isCamera);
}

bool Objective::counts(const Observed& observed, FrameIndex frame, Scope scope) const {
    // No recorded state comes before the first frame, so that step cannot start from it.
    return frame >= m_target.frames.first + (scope.resyncs ? 1 : 0) &&
           (observed.isCamera || !scope.isCameraOnly) && !observed.column.isGap(frame);
}

EditList Objective::editsFor(const Values& values) const {
    EditList edits;
    for (std::size_t i = 0; i < m_axes.size(); ++i) {
        const Field& field = m_axes[i].field();
        const Edit setting = settingEdit(field, Value::nearest(field.type, values[i]));
        const FrameRange covered{0, std::min(setting.frames.last, m_source.frameCount - 1)};
        // An edit of only some frames still overrides the fitted value there, as --at overrides --set.
        EditList own{setting};
        for (const Edit& edit : m_problem.edits) {
            if (edit.field == field.id && edit.frames.contains(covered))
                own.resize(1);
            else if (edit.field == field.id)
                own.push_back(edit);
        }
        edits.insert(edits.end(), own.begin(), own.end());
    }
    return edits;
}

TrialRun Objective::runWith(const EditList& added, Scope scope) const {
    EditList edits = m_problem.edits;
    edits.insert(edits.end(), added.begin(), added.end());
    if (!m_problem.rerun)
        return {m_source, edits};
    return {m_source,
            [&] { return m_problem.rerun(edits, scope.last + 1, [&](double) { reportProgress(); }); }};
}

void Objective::countStep() {
    if (m_steps++ % 2048 == 0)
        reportProgress();
}

/// The length of a search is not known in advance, so the progress approaches 1 without reaching it.
void Objective::reportProgress() const {
    if (!m_progress)
        return;
    const double frames = m_target.frames.last + 1;
    const double usual = static_cast<double>(m_axes.size()) * (60 * std::min(frames, 1200.0) + 4 * frames);
    m_progress(1 - usual / (usual + static_cast<double>(m_steps)));
}

Trial Objective::attempt(Values values, Scope scope, double limit) {
    Misfit misfit{0, 0, 0};
    TrialRun run = runWith(editsFor(values), scope);
    for (FrameIndex frame = 0; frame <= scope.last; ++frame) {
        countStep();
        if (run.step())
            return {std::move(values), {}};
        for (const Observed& observed : m_target.columns) {
            if (!counts(observed, frame, scope))
                continue;
            ++misfit.cells;
            if (const double difference = differenceOf(observed, run.data(), frame); difference != 0) {
                misfit.cost += difference * difference / (1 + softening(difference));
                misfit.worst = std::max(misfit.worst, std::abs(difference));
            }
        }
        if (misfit.cost > limit && !misfit.isExact())
            return {std::move(values), {}};
        if (scope.resyncs)
            run.adoptRecordedState();
    }
    return {std::move(values), misfit};
}

std::optional<Slopes> Objective::slopesAt(const Values& values, std::span<const std::size_t> axes,
                                          Scope scope) {
    // A run for each axis goes in step with the run at `values`, which comes last.
    std::vector<TrialRun> runs;
    std::vector<double> perNudge;
    for (const std::size_t index : axes) {
        const Axis& axis = m_axes[index];
        const double value = values[index];
        const double nudge = axis.nudgeAt(value);
        Values nudged = values;
        nudged[index] = axis.nearest(
            axis.high() - value >= std::min(nudge, value - axis.low()) ? value + nudge : value - nudge);
        perNudge.push_back(nudged[index] == value ? 0 : nudge / (nudged[index] - value));
        runs.push_back(runWith(editsFor(nudged), scope));
    }
    runs.push_back(runWith(editsFor(values), scope));

    Slopes slopes{std::vector<double>(axes.size() * axes.size()), std::vector<double>(axes.size())};
    std::vector<double> slope(axes.size());
    for (FrameIndex frame = 0; frame <= scope.last; ++frame) {
        const auto faults = [this](TrialRun& run) {
            countStep();
            return run.step().has_value();
        };
        if (std::ranges::any_of(runs, faults))
            return std::nullopt;
        for (const Observed& observed : m_target.columns) {
            if (observed.isCategorical || !counts(observed, frame, scope))
                continue;
            const double difference = differenceOf(observed, runs.back().data(), frame);
            for (std::size_t i = 0; i < axes.size(); ++i) {
                const double change = differenceOf(observed, runs[i].data(), frame) - difference;
                slope[i] = std::abs(change) < jumpSteps ? change * perNudge[i] : 0;
            }
            accumulate(slopes, slope, difference);
        }
        if (scope.resyncs)
            std::ranges::for_each(runs, &TrialRun::adoptRecordedState);
    }
    return slopes;
}

std::variant<double, RunFault> Objective::errorWith(const EditList& added) {
    const Scope scope{.last = m_target.frames.last, .isCameraOnly = hasCamera()};
    double squares = 0;
    double cells = 0;
    TrialRun run = runWith(added, scope);
    for (FrameIndex frame = 0; frame <= scope.last; ++frame) {
        countStep();
        if (auto fault = run.step())
            return std::move(*fault);
        for (const Observed& observed : m_target.columns) {
            if (!counts(observed, frame, scope))
                continue;
            squares +=
                std::pow(run.data().get(*observed.field).number() - observed.column[frame].number(), 2);
            ++cells;
        }
    }
    return std::sqrt(squares / cells);
}

} // namespace camscope::fitting
