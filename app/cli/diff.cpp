#include "app/cli/commands.h"
#include "app/cli/output.h"
#include "app/launch/inputs.h"
#include "app/launch/program_run.h"
#include "camscope/formats/open.h"
#include "camscope/model/simulate.h"
#include "core/analysis/compare/report.h"
#include "core/base/text.h"
#include "core/formats/session/session.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace camscope {
namespace {

/// Whether its user was looking at the rig's run, even if there are state columns too.
bool choseRun(const Session& session) {
    return session.showsRun() && (session.comparison || !session.tuning.current().active().empty());
}

Recording sideOf(const std::string& file, Opened opened, const EditArguments& edits, TakeChoice choice) {
    // A file with one camera stands for whichever is chosen in the other.
    if (cameraNames(opened.recording).empty())
        choice.camera.reset();
    return within(file, [&] {
        Recording recording = narrowedTo(std::move(opened.recording), choice);
        const EditList resolved = edits.resolve(recording);
        return opened.session && choseRun(*opened.session) ? runOfAllTakes(recording, resolved)
                                                           : sideToCompare(recording, resolved);
    });
}

std::string describeSide(std::string_view label, const Recording& recording, const std::string& file) {
    const std::size_t cameras = cameraNames(recording).size();
    std::string extent = counted(recording.frameCount, "frame");
    if (const auto& takes = recording.takes; takes && takes->takeCount() > 1) {
        extent =
            fmt::format("{} rows{}{}", takes->table().numbers.size(),
                        cameras > 1 ? fmt::format(", {} cameras", cameras) : "",
                        takes->takeCount() > cameras ? fmt::format(", {} takes", takes->takeCount()) : "");
    }
    std::string text =
        fmt::format("{}: {} ({}, {})", label, printable(file), nameOf(recording.source.provenance), extent);
    if (recording.tolerance)
        text += fmt::format("; its tolerance line is for check, so pass --tolerance {} to use it here",
                            *recording.tolerance);
    return text + '\n';
}

} // namespace

ExitStatus diffFiles(const Arguments& arguments, const std::string& otherFile, CompareOptions options,
                     const std::optional<std::string>& offset) {
    if (otherFile.empty() && !arguments.exec)
        throw Error("OTHER is required; see camscope --help");
    options.findOffset = offset == "auto";
    if (offset && !options.findOffset)
        options.offset = within("--offset", [&] { return parseOffset(*offset); });
    auto [first, second] =
        otherFile.empty() ? std::pair(openAllTakes(arguments), Opened()) : openPair(arguments, otherFile);
    const std::string other = arguments.exec.value_or(otherFile);
    const std::string& inputsFile = otherFile.empty() ? arguments.file : otherFile;
    const Recording b =
        !arguments.exec
            ? sideOf(other, std::move(second), arguments.edits, arguments.take)
            : ProgramRun(arguments, inputsFile,
                         otherFile.empty() ? first.recording
                                           : withChosenTake(otherFile, second.recording, arguments.take,
                                                            TakeUse::WhereSeveral))
                  .runWhole();
    const Recording a = sideOf(arguments.file, std::move(first), {}, arguments.take);
    const Comparison result =
        within(arguments.file + " and " + other, [&] { return compare(a, b, options); });

    const ComparisonReport report = explainedReport(result);
    std::vector<std::string> warnings = unusedRuleWarnings(options.rules, result);
    printWarnings(arguments.file, a);
    printWarnings(other, b);
    for (const std::string& warning : warnings)
        printProblem("warning: " + warning);
    if (arguments.form == OutputForm::JsonObject) {
        collectWarnings(warnings, arguments.file, a);
        collectWarnings(warnings, other, b);
        std::ranges::copy(samplingNotesOf(report), std::back_inserter(warnings));
        Json json = jsonOf(report);
        json["warnings"] = warnings;
        printJson(json);
    } else {
        printText(describeSide("A", a, arguments.file) + describeSide("B", b, other) +
                  describeDiff(report, options));
    }
    return result.isMatch() ? ExitStatus::Fine : ExitStatus::Differ;
}

} // namespace camscope
