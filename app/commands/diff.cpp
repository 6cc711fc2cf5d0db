#include "camscope/app/commands/commands.h"
#include "camscope/app/commands/comparison_report.h"
#include "camscope/formats/open.h"
#include "camscope/model/text.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace camscope {
namespace {

Recording openSide(const std::string& file, const EditArguments& edits) {
    Recording recording = openFrames(file).recording;
    return within(file, [&] { return sideToCompare(recording, edits.resolve(recording)); });
}

CompareOptions optionsFor(const Recording& a, const Recording& b, std::span<const StrictnessRule> rules,
                          const std::optional<std::string>& offset) {
    CompareOptions options{.rules = {rules.begin(), rules.end()}, .findOffset = offset == "auto"};
    if (offset && !options.findOffset) {
        constexpr std::int64_t farthest = std::int64_t{1} << 60; // Leaves room to add the frame numbers.
        const auto number = parseNumber<std::int64_t>(offset->substr(offset->starts_with('+') ? 1 : 0));
        if (!number || *number > farthest || *number < -farthest)
            throw Error("--offset must be a whole number of frames or 'auto', not " + inQuotes(*offset));
        options.rowOffset = toRowOffset(a, b, *number);
    }
    return options;
}

std::string describeSide(const ComparisonReport::Side& side, const std::string& file) {
    const Recording& recording = side.recording;
    std::string text = fmt::format("{}: {} ({}, {} frames)", side.label, printable(file),
                                   nameOf(recording.source.standing), recording.frameCount);
    if (recording.tolerance)
        text += fmt::format("; its tolerance line is for check, so pass --tolerance {} to use it here",
                            *recording.tolerance);
    return text + '\n';
}

std::string describeAlignment(const ComparisonReport& report, const CompareOptions& options) {
    const Comparison& result = report.comparison;
    const std::string relation = fmt::format(
        "B's frame is A's {:+}", toNumberOffset(report.a.recording, report.b.recording, result.rowOffset));
    std::string text;
    if (options.findOffset && result.alignment != Alignment::Found)
        text = "No offset was found: they do not move together anywhere.\n";
    if (result.alignment == Alignment::FirstFrames)
        return text + "They share no frame number, so their first frames are lined up: " + relation + ".\n";
    if (result.alignment == Alignment::Found)
        return "Found the offset: " + relation + ". Frame numbers are A's.\n";
    return result.alignment == Alignment::Given ? relation + ". Frame numbers are A's.\n" : text;
}

std::string verdictOf(const ComparisonReport& report) {
    const Comparison& result = report.comparison;
    if (const auto& first = result.first) {
        return fmt::format("They differ at frame {}, in {}: A has {} and B {} (compared {}).\n",
                           report.a.recording.firstNumber + first->frame, printable(first->column),
                           toText(first->a), toText(first->b), describeStrictness(result));
    }
    return fmt::format("They match {}: {} frames, {} columns.\n", describeStrictness(result),
                       countFrames(result.matching), result.columns.size());
}

} // namespace

ExitStatus diffFiles(const Arguments& arguments, const std::string& other,
                     std::span<const StrictnessRule> rules, const std::optional<std::string>& offset) {
    const Recording a = openSide(arguments.file, {});
    const Recording b = openSide(other, arguments.edits);
    const CompareOptions options = optionsFor(a, b, rules, offset);
    const Comparison result =
        within(arguments.file + " and " + other, [&] { return compare(a, b, options); });

    ComparisonReport report{result, {"A", a}, {"B", b}};
    if (const auto& first = result.firstCamera) {
        report.a.account = accountFor(a, first->frame);
        report.b.account = accountFor(b, first->frame + result.rowOffset);
    }
    printWarnings(arguments.file, a);
    printWarnings(other, b);
    warnOfUnusedRules(rules, result);
    if (arguments.form == OutputForm::Json) {
        printJson(jsonOf(report));
    } else {
        printText(describeSide(report.a, arguments.file) + describeSide(report.b, other) +
                  describeAlignment(report, options) + verdictOf(report) + detailsOf(report));
    }
    return result.first ? ExitStatus::Differ : ExitStatus::Fine;
}

} // namespace camscope
