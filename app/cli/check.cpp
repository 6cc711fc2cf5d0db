#include "camscope/analysis/check.h"

#include "app/cli/commands.h"
#include "app/cli/output.h"
#include "app/launch/inputs.h"
#include "app/launch/program_run.h"
#include "camscope/formats/open.h"
#include "core/analysis/compare/report.h"
#include "core/base/text.h"
#include "core/model/camera/logged_camera.h"
#include "core/model/edit/bake.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace camscope {
namespace {

/// The rig's inputs under `edits`, and for a resync the recorded state that its steps started from.
Recording rigSide(const Recording& recording, const EditList& edits, bool resync) {
    Recording side = bakeEdits(recording, edits);
    if (resync) {
        std::ranges::copy_if(recording.columns, std::back_inserter(side.columns),
                             [](const Column& column) { return !column.isInput(); });
    }
    return side;
}

std::vector<std::string> lackingState(const Recording& recording, const EditList& edits) {
    std::vector<std::string> names;
    for (const FieldId field : unrecordedState(recording, edits))
        names.push_back(recording.schema()[field].name);
    return names;
}

std::vector<std::string> columnsAt(const Comparison& result, FrameIndex row) {
    std::vector<std::string> names;
    for (Difference& difference : result.differencesAt(row))
        names.push_back(std::move(difference.column));
    return names;
}

Json faultyStepsOf(const Comparison& result, const Recording& recording) {
    Json steps = Json::array();
    for (const FrameRange rows : result.differing) {
        for (FrameIndex row = rows.first; row <= rows.last; ++row)
            steps.push_back({{"frame", recording.numberOf(row)}, {"columns", columnsAt(result, row)}});
    }
    return steps;
}

std::string describeResync(const Comparison& result, const Recording& recording,
                           std::span<const std::string> lacking) {
    constexpr FrameIndex maxSteps = 20;
    const FrameIndex count = countFrames(result.differing);
    std::string text = fmt::format("\nEach step started from the recorded state. Faulty steps: {}\n", count);
    FrameIndex listed = 0;
    for (const FrameRange rows : result.differing) {
        for (FrameIndex row = rows.first; row <= rows.last && listed < maxSteps; ++row, ++listed)
            text += fmt::format("  frame {}: {}\n", recording.numberOf(row), listOf(columnsAt(result, row)));
    }
    if (count > listed)
        text += fmt::format("  and {} more; --json has all\n", count - listed);
    if (lacking.empty())
        return text + "The trace has all of the state that a step carries.\n";
    return text +
           "The trace lacks this carried state, so the rig kept its own, and a fault in it can linger:\n  " +
           listOf(lacking, lacking.size()) + '\n';
}

struct Checked {
    CheckResult result;
    Recording rig; ///< What the trace was compared with.
    EditList edits{};
};

/// Leaves `recording` on the take that the result is about.
Checked checkRig(const Arguments& arguments, Recording& recording, const CheckOptions& options) {
    const EditList edits = within(arguments.file, [&] { return arguments.edits.resolve(recording); });
    CheckResult result = within(arguments.file, [&] { return check(recording, edits, options); });
    recording = withTake(std::move(recording), result.a->take);
    return {std::move(result), rigSide(recording, edits, options.resync), edits};
}

Checked checkProgram(const Arguments& arguments, const Recording& recording, const CheckOptions& options) {
    within(arguments.file, [&] {
        if (options.resync)
            throw Error("--resync needs a built-in rig, as a program's state cannot be set");
        if (recording.takes && recording.takes->takeCount() > 1)
            throw Error("a program runs over one take of one camera; choose with --take and --camera");
        if (!logged::hasCamera(recording))
            throw Error("it has no camera, so there is nothing to check");
    });
    const Recording run = ProgramRun(arguments, arguments.file, recording).runWhole();
    return {within(arguments.file, [&] { return checkAgainst(recording, run, options); }), run};
}

std::string verdictOf(const CheckResult& result, const Recording& recording, std::string_view rig) {
    const std::string tolerance = describeTolerance(result);
    if (const auto& found = result.first) {
        return fmt::format("differs at frame {}{}, in {}: the trace has {} and {} {} (compared {})",
                           recording.numberOf(found->frame), takeSuffixOf(result), found->column,
                           shown(found->a), rig, shown(found->b), tolerance);
    }
    const std::string extent = describeExtent(result, "state column");
    if (!result.isComplete) {
        return fmt::format("is incomplete: {}.\nNothing differs in what it has: {}, compared {}",
                           describeOmission(result.omissions.front(), "it", rig), extent, tolerance);
    }
    return fmt::format("matches {} {}{}: {}", rig, tolerance,
                       result.omissions.empty() ? "" : " where it has values", extent);
}

} // namespace

ExitStatus checkTrace(const Arguments& arguments, const CheckOptions& options) {
    Recording recording = openAllTakes(arguments).recording;
    const Checked checked = arguments.exec ? checkProgram(arguments, recording, options)
                                           : checkRig(arguments, recording, options);
    const auto& [result, rig, edits] = checked;
    ComparisonReport report{
        result, {"the trace", recording}, {arguments.exec ? "the program" : "the rig", rig}};
    if (const auto& first = result.first) {
        report.a.account = arguments.exec ? std::nullopt : accountFor(recording, first->frame);
        report.b.account = accountFor(rig, first->frame);
        if (report.b.account)
            report.b.account->reproduces = true; // This side's values are the rig's own.
    }

    printWarnings(arguments.file, recording);
    std::vector<std::string> warnings = unusedRuleWarnings(options.rules, result);
    for (const std::string& warning : warnings)
        printProblem("warning: " + warning);
    if (arguments.form == OutputForm::JsonObject) {
        Json json = jsonOf(report);
        collectWarnings(warnings, arguments.file, recording);
        std::ranges::copy(samplingNotesOf(report), std::back_inserter(warnings));
        json["warnings"] = warnings;
        json["fault"] = result.fault ? Json(result.fault->message) : Json();
        if (options.resync) {
            json["faulty_steps"] = faultyStepsOf(result, recording);
            json["missing_state"] = lackingState(recording, edits);
        }
        printJson(json);
    } else {
        printText(fmt::format(
            "{} {}\n{}{}{}", printable(arguments.file), verdictOf(result, recording, report.b.label),
            detailsOf(report), result.fault ? "The rig stops at " + result.fault->message + '\n' : "",
            options.resync ? describeResync(result, recording, lackingState(recording, edits)) : ""));
    }
    return result.isMatch() ? ExitStatus::Fine : ExitStatus::Differ;
}

} // namespace camscope
