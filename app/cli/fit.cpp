#include "app/cli/fit.h"

#include "app/cli/output.h"
#include "app/launch/inputs.h"
#include "app/launch/program_run.h"
#include "camscope/formats/open.h"
#include "camscope/model/simulate.h"
#include "core/analysis/fit/fit.h"
#include "core/base/text.h"
#include "core/model/data/frame_numbers.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace camscope {
namespace {

FitProblem poseProblem(Recording inputs, EditList edits, const FitArguments& choices) {
    FitProblem problem;
    problem.edits = std::move(edits);
    for (const std::string& text : choices.free) {
        problem.free.push_back(
            within("--free " + inQuotes(text), [&] { return parseFreeParameter(inputs.schema(), text); }));
    }
    if (choices.offset && choices.offset != "auto")
        problem.offset = within("--offset", [&] { return parseOffset(*choices.offset); });
    if (choices.range)
        problem.frames = within("--range", [&] { return parseRows(inputs, *choices.range); });
    problem.inputs = problem.target = std::make_shared<const Recording>(std::move(inputs));
    return problem;
}

FitProblem poseForRig(const Arguments& arguments, Recording inputs, const FitArguments& choices) {
    return within(arguments.file, [&] {
        requireSimulable(inputs);
        EditList edits = arguments.edits.resolve(inputs);
        return poseProblem(std::move(inputs), std::move(edits), choices);
    });
}

FitProblem poseForProgram(const Arguments& arguments, Recording source, const FitArguments& choices) {
    const ProgramRun program(arguments, arguments.file, source);
    Recording first = program.runWhole();
    first.script.clear();
    FitProblem problem =
        within(arguments.file, [&] { return poseProblem(std::move(first), program.edits(), choices); });
    problem.target = std::make_shared<const Recording>(std::move(source));
    problem.rerun = std::bind_front(&program::Program::runWhole, program.program());
    return problem;
}

/// A --set of a parameter gives way to its column unless it names that column.
std::string setArguments(const Recording& inputs, const FitResult& result) {
    std::string text;
    for (const FittedParameter& parameter : result.parameters) {
        const Field& field = inputs.schema()[parameter.field];
        const bool hasColumn = canSimulate(inputs) && inputs.findColumn(field.columnName()) != nullptr;
        text += fmt::format("{}--set {}={}", text.empty() ? "" : " ",
                            hasColumn ? field.columnName() : field.name, toText(parameter.value));
    }
    return text;
}

Json jsonOf(const Recording& inputs, const FitResult& result) {
    Json parameters = Json::object();
    Json undetermined = Json::object();
    for (const FittedParameter& parameter : result.parameters) {
        const std::string& name = inputs.schema()[parameter.field].name;
        parameters[name] = toJson(parameter.value);
        if (parameter.ambiguity)
            undetermined[name] = {{"kind", nameOf(parameter.ambiguity->kind)},
                                  {"reason", parameter.ambiguity->text}};
    }
    return {{"parameters", parameters},
            {"error", result.error},
            {"error_before", result.errorBefore ? Json(*result.errorBefore) : Json()},
            {"undetermined", undetermined},
            {"offset", result.offset},
            {"first_frame", inputs.numberOf(result.frames.first)},
            {"last_frame", inputs.numberOf(result.frames.last)},
            {"columns", result.columns},
            {"warnings", result.warnings}};
}

std::string textOf(const Recording& inputs, const FitResult& result) {
    const Schema& schema = inputs.schema();
    std::string text = fmt::format("Fitted to frames {} of {}\n\n", numbersOf(inputs, result.frames),
                                   listOf(result.columns, 6));
    std::size_t width = 0;
    for (const FittedParameter& parameter : result.parameters)
        width = std::max(width, schema[parameter.field].name.size());
    for (const FittedParameter& parameter : result.parameters) {
        text += fmt::format("  {:{}}  {}{}\n", schema[parameter.field].name, width, toText(parameter.value),
                            parameter.ambiguity ? "  not determined: " + parameter.ambiguity->text : "");
    }
    return text + fmt::format("\nError (root mean square): {} before, {:.4g} after\n\n{}\n",
                              result.errorBefore ? fmt::format("{:.4g}", *result.errorBefore) : "a fault",
                              result.error, setArguments(inputs, result));
}

} // namespace

ExitStatus fitTrace(const Arguments& arguments, const FitArguments& choices) {
    Recording opened;
    std::optional<Recording> target;
    if (choices.target) {
        auto [first, second] = openPair(arguments, *choices.target);
        opened =
            withChosenTake(arguments.file, std::move(first.recording), arguments.take, TakeUse::WhereSeveral);
        target = withChosenTake(*choices.target, std::move(second.recording), arguments.take,
                                TakeUse::WhereSeveral);
    } else {
        opened = openOneTake(arguments).recording;
    }
    FitProblem problem =
        (arguments.exec ? poseForProgram : poseForRig)(arguments, std::move(opened), choices);
    if (target)
        problem.target = std::make_shared<const Recording>(std::move(*target));
    const Recording& inputs = *problem.inputs;
    if (!hasCameraToFit(inputs, *problem.target)) {
        throw Error(
            choices.target.value_or(arguments.file) +
            ": it has no recorded camera to fit to; name a file with columns such as eye.x after --to");
    }

    const FitResult result = within(arguments.file, [&] { return fit(problem); });
    if (arguments.form == OutputForm::JsonObject)
        printJson(jsonOf(inputs, result));
    else
        printText(textOf(inputs, result));
    printWarnings(arguments.file, inputs);
    if (choices.target)
        printWarnings(*choices.target, *problem.target);
    for (const std::string& warning : result.warnings)
        printProblem(arguments.file + ": warning: " + warning);
    return ExitStatus::Fine;
}

} // namespace camscope
