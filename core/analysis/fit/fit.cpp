#include "core/analysis/fit/fit.h"

#include "core/analysis/fit/ambiguities.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace camscope {
namespace {

std::optional<double> parseLimit(std::string_view text) {
    text = trimmed(text);
    if (text.empty())
        return std::nullopt;
    const std::optional<double> limit = parseNumber<double>(text.substr(text.starts_with('+') ? 1 : 0));
    if (!limit || !std::isfinite(*limit))
        throw Error("the limit " + inQuotes(text) + " is not a finite number");
    return limit;
}

/// Whether the recording itself changes `field` part-way.
bool variesIn(const Recording& recording, const Field& field) {
    if (field.kind == FieldKind::State)
        return false;
    const Column* column = recording.findColumn(field.columnName());
    for (FrameIndex row = 1; column != nullptr && row < column->size(); ++row) {
        if ((*column)[row] != (*column)[0])
            return true;
    }
    return std::ranges::count(recording.script, field.id, &Edit::field) > 0;
}

FitResult fitAtOffset(const FitProblem& problem, const Progress& progress) {
    fitting::Objective objective(problem, progress);
    const fitting::Minimum minimum = fitting::minimise(objective);

    FitResult result;
    result.offset = fitting::offsetOf(problem);
    result.isExact = minimum.trial.misfit.isExact();
    result.edits = objective.editsFor(minimum.trial.values);
    const std::variant<double, RunFault> after = objective.errorWith(result.edits);
    if (const auto* fault = std::get_if<RunFault>(&after))
        throw Error(fault->message);
    result.error = std::get<double>(after);
    if (const auto before = objective.errorWith({}); std::holds_alternative<double>(before))
        result.errorBefore = std::get<double>(before);
    result.frames = objective.target().frames;
    for (const fitting::Observed& observed : objective.target().columns)
        result.columns.push_back(observed.field->name);

    std::vector<std::optional<Ambiguity>> ambiguities = fitting::findAmbiguities(objective, minimum);
    for (std::size_t i = 0; i < ambiguities.size(); ++i) {
        const Field& field = objective.axes()[i].field();
        result.parameters.push_back(
            {field.id, Value::nearest(field.type, minimum.trial.values[i]), std::move(ambiguities[i])});
        if (variesIn(*problem.inputs, field)) {
            result.warnings.push_back(fmt::format(
                "{} changes during the recording, but the fit gives it one value throughout", field.name));
        }
    }
    if (minimum.scope.resyncs) {
        result.warnings.emplace_back("these values reproduce each step from the recorded state, but not the "
                                     "whole run, which may start from other state");
    } else if (!result.isExact) {
        result.warnings.emplace_back(
            "no values were found that reproduce the recording exactly: it has noise, "
            "or something that is not free differs too");
    }
    return result;
}

} // namespace

FreeParameter parseFreeParameter(const Schema& schema, std::string_view text) {
    const std::size_t equals = text.find('=');
    FreeParameter free{schema.requireToEdit(trimmed(text.substr(0, equals))).id};
    if (equals != std::string_view::npos) {
        const std::string_view limits = text.substr(equals + 1);
        const std::size_t dots = limits.find("..");
        if (dots == std::string_view::npos)
            throw Error("expected limits as LO..HI, LO.. or ..HI");
        free.low = parseLimit(limits.substr(0, dots));
        free.high = parseLimit(limits.substr(dots + 2));
    }
    if (free.low && free.high && *free.low > *free.high)
        throw Error("the lower limit must come first");
    return free;
}

FitResult fit(const FitProblem& problem, const Progress& progress) {
    FitResult best = fitAtOffset(problem, progress);
    if (best.isExact || problem.offset || problem.target == problem.inputs)
        return best;

    // A log often counts from 1, or is written just before the camera's update rather than after it.
    const std::int64_t usual = best.offset;
    const std::int64_t step = problem.target->frameStep;
    const std::int64_t firstFrames = problem.target->firstNumber - problem.inputs->firstNumber;
    std::vector<std::int64_t> offsets{usual + step, usual - step, usual + 2 * step, usual - 2 * step};
    if (firstFrames != usual) {
        std::erase(offsets, firstFrames);
        offsets.insert(offsets.begin(), firstFrames);
    }
    const double usualError = best.error;
    for (const std::int64_t offset : offsets) {
        FitProblem shifted = problem;
        shifted.offset = offset;
        try {
            // With noise, only a fit that is plainly better shows the offset to be wrong.
            if (FitResult result = fitAtOffset(shifted, progress);
                result.isExact || result.error < std::min(best.error, usualError / 2))
                best = std::move(result);
        } catch (const Error&) {
            continue; // They have no frame in common there.
        }
        if (best.isExact)
            break;
    }
    if (best.offset != usual) {
        best.warnings.push_back(fmt::format(
            "the camera's frame is taken to be the inputs' {:+}, which fits {}; at {:+} the error is {:.4g}",
            best.offset, best.isExact ? "exactly" : "far better", usual, usualError));
    }
    return best;
}

std::string_view nameOf(Ambiguity::Kind kind) {
    constexpr std::array<std::string_view, 4> names{"no_effect", "several_values", "combination", "at_limit"};
    return names.at(static_cast<std::size_t>(kind));
}

} // namespace camscope
