#include "core/analysis/fit/fit.h"

#include "core/analysis/fit/ambiguities.h"
#include "core/base/text.h"

#include <fmt/core.h>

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
    return std::ranges::count(recording.script, field.id, &Edit::field) > 0 ||
           (column != nullptr &&
            std::ranges::adjacent_find(column->cells(), std::not_equal_to()) != column->cells().end());
}

} // namespace

FreeParameter parseFreeParameter(const Schema& schema, std::string_view text) {
    const std::size_t equals = text.find('=');
    FreeParameter free{schema.require(trimmed(text.substr(0, equals))).id};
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
    fitting::Objective objective(problem, progress);
    const fitting::Minimum minimum = fitting::minimise(objective);

    FitResult result;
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
    } else if (!minimum.trial.misfit.isExact()) {
        result.warnings.emplace_back(
            "no values were found that reproduce the recording exactly: it has noise, "
            "or something that is not free differs too");
    }
    return result;
}

std::string_view nameOf(Ambiguity::Kind kind) {
    constexpr std::array<std::string_view, 4> names{"no_effect", "several_values", "combination", "at_limit"};
    return names.at(static_cast<std::size_t>(kind));
}

} // namespace camscope
