#include "app/cli/commands.h"
#include "app/cli/output.h"
#include "camscope/formats/open.h"
#include "camscope/model/simulate.h"
#include "core/analysis/compare/report.h"
#include "core/base/text.h"
#include "core/formats/session/session.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace camscope {
namespace {

/// Whether its user was looking at the rig's run, even if there are state columns too.
bool choseRun(const Session& session) {
    return session.showsRun() && (session.comparison || !session.tuning.current().active().empty());
}

Recording openSide(const std::string& file, const EditArguments& edits, const MappingChoice& mapping) {
    Opened opened = openFrames(file, {}, mapping);
    return within(file, [&] {
        const EditList resolved = edits.resolve(opened.recording);
        return opened.session && choseRun(*opened.session) ? recordRun(opened.recording, resolved)
                                                           : sideToCompare(opened.recording, resolved);
    });
}

CompareOptions optionsFor(const Recording& a, const Recording& b, std::span<const ToleranceRule> rules,
                          const std::optional<std::string>& offset) {
    CompareOptions options{.rules = {rules.begin(), rules.end()}, .findOffset = offset == "auto"};
    if (offset && !options.findOffset)
        options.rowOffset = toRowOffset(a, b, within("--offset", [&] { return parseOffset(*offset); }));
    return options;
}

std::string describeSide(const ComparisonReport::Side& side, const std::string& file) {
    const Recording& recording = side.recording;
    std::string text = fmt::format("{}: {} ({}, {} frames)", side.label, printable(file),
                                   nameOf(recording.source.provenance), recording.frameCount);
    if (recording.tolerance)
        text += fmt::format("; its tolerance line is for check, so pass --tolerance {} to use it here",
                            *recording.tolerance);
    return text + '\n';
}

} // namespace

ExitStatus diffFiles(const Arguments& arguments, const std::string& other,
                     std::span<const ToleranceRule> rules, const std::optional<std::string>& offset) {
    const Recording a = openSide(arguments.file, {}, arguments.mapping);
    const Recording b = openSide(other, arguments.edits, arguments.mapping);
    const CompareOptions options = optionsFor(a, b, rules, offset);
    const Comparison result =
        within(arguments.file + " and " + other, [&] { return compare(a, b, options); });

    const ComparisonReport report = explainedReport(result, a, b);
    printWarnings(arguments.file, a);
    printWarnings(other, b);
    for (const std::string& warning : unusedRuleWarnings(rules, result))
        printProblem("warning: " + warning);
    if (arguments.form == OutputForm::Json) {
        printJson(jsonOf(report));
    } else {
        printText(describeSide(report.a, arguments.file) + describeSide(report.b, other) +
                  describeDiff(report, options));
    }
    return result.first ? ExitStatus::Differ : ExitStatus::Fine;
}

} // namespace camscope
