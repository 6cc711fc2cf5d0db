#include "core/analysis/compare/report.h"
#include "core/analysis/compare/separation.h"
#include "core/base/text.h"
#include "core/formats/take_choice.h"
#include "core/model/camera/timebase.h"
#include "core/model/data/frame_numbers.h"
#include "core/model/data/sampling_lane.h"

#include <fmt/format.h>

namespace camscope {
namespace {

using ReportSide = ComparisonReport::Side;
using Row = std::vector<std::string>;

constexpr std::size_t maxRows = 8;
constexpr std::size_t maxRules = 4;

/// Indented, with its columns lined up.
std::string tableOf(std::span<const Row> rows) {
    std::vector<std::size_t> widths(rows.front().size());
    for (const Row& row : rows) {
        for (std::size_t i = 0; i < row.size(); ++i)
            widths[i] = std::max(widths[i], row[i].size());
    }
    std::string text;
    for (const Row& row : rows) {
        for (std::size_t i = 0; i < row.size(); ++i)
            text += fmt::format("  {:{}}", row[i], widths[i]);
        text.erase(text.find_last_not_of(' ') + 1);
        text += '\n';
    }
    return text;
}

std::string lineOf(std::string_view title, std::span<const std::string> items) {
    return items.empty() ? "" : fmt::format("{}: {}\n", title, listOf(items));
}

bool isText(const CellValue& cell) {
    return cell.value.type() == ValueType::Text;
}

std::string ulpsOf(const Difference& difference) {
    const auto ulps = ulpsBetween(difference.a.value, difference.b.value);
    // A larger count says nothing that the error does not.
    constexpr int maxUlps = 100'000;
    return ulps && *ulps <= maxUlps ? counted(*ulps, "ULP") : "";
}

std::string errorOf(const Difference& difference) {
    return isText(difference.a) || isText(difference.b) ? "" : fmt::format("{:.6g}", difference.error);
}

std::string valuesAt(const ComparisonReport& report, FrameIndex row) {
    const auto valueOf = [&](const CellValue& cell) {
        return isText(cell) || report.comparison.comparesPoses
                   ? shown(cell)
                   : fmt::format("{} ({})", shown(cell), toHex(cell.value));
    };
    std::vector<Row> rows{{"field", std::string(report.a.label), std::string(report.b.label), "apart", ""}};
    std::vector<std::string> others;
    for (const Difference& d : report.comparison.differencesAt(row)) {
        if (report.comparison.findColumn(d.column)->isMeasure)
            rows.push_back({d.column, "", "", errorOf(d), ""});
        else if (rows.size() <= maxRows)
            rows.push_back({printable(d.column), valueOf(d.a), valueOf(d.b), errorOf(d), ulpsOf(d)});
        else
            others.push_back(d.column);
    }
    return fmt::format("\nOn frame {}:\n{}{}", report.a.recording.numberOf(row), tableOf(rows),
                       others.empty() ? "" : fmt::format("  and {}\n", listOf(others, 2 * maxRows)));
}

/// Without this, "compared within 2" beside values that are 1 apart would look like a fault of the
/// comparison.
std::string toleranceNoteOf(const Comparison& result) {
    const auto& first = result.first;
    if (!first)
        return {};
    const ColumnResult* column = result.findColumn(first->column);
    if (column == nullptr || column->takesTolerance ||
        !(first->error <= column->tolerance.limit.value_or(-1)))
        return {};
    return fmt::format(
        "{0} holds {1}, which a tolerance covers only if it names the column: --tolerance '{0}={2}'.\n",
        printable(first->column), column->hasHex ? "hex that may be flags" : "integers",
        column->tolerance.limit.value_or(0));
}

std::string divergenceOf(const ComparisonReport& report) {
    const Comparison& result = report.comparison;
    const auto where = [&](const Difference& d) {
        return fmt::format("frame {}, in {}", report.a.recording.numberOf(d.frame), printable(d.column));
    };
    const std::string camera =
        result.firstCamera ? "the camera diverges at " + where(*result.firstCamera) : "the camera does not";
    if (result.divergence == Divergence::Settings)
        return fmt::format("The settings diverged first; {}.\n", camera);
    if (result.divergence == Divergence::Inputs)
        return fmt::format("The inputs diverged first; {}.\n", camera);
    if (result.firstInput)
        return fmt::format("The camera diverged first; the inputs diverge at {}.\n",
                           where(*result.firstInput));
    const bool hasInputs = std::ranges::any_of(result.columns, [](const auto& c) { return c.a.isInput(); });
    return result.first && hasInputs ? "The camera diverged first: the inputs that both have agree.\n" : "";
}

std::string settingsOf(const ComparisonReport& report) {
    const auto valueOf = [](const std::optional<Value>& value) { return value ? toText(*value) : "not set"; };
    const auto& settings = report.comparison.settings;
    std::string text = settings.empty() ? "" : "Settings that differ:\n";
    for (const GivenDifference& s : std::span(settings).first(std::min(settings.size(), maxRows))) {
        const bool throughout = s.frame == report.comparison.shared.first;
        text += fmt::format(
            "  {} is {} in {} and {} in {}{}\n", s.name, valueOf(s.a), report.a.label, valueOf(s.b),
            report.b.label,
            throughout ? "" : fmt::format(", first on frame {}", report.a.recording.numberOf(s.frame)));
    }
    return settings.size() > maxRows ? fmt::format("{}  and {} more\n", text, settings.size() - maxRows)
                                     : text;
}

std::string rulesOf(const std::string& title, const Explanation& rules) {
    std::string text = rules.empty() ? "" : title + ":\n";
    for (const Rule& rule : std::span(rules).first(std::min(rules.size(), maxRules)))
        text += fmt::format("  {}\n", printable(rule.text));
    return rules.size() > maxRules
               ? fmt::format("{}  and {} more; see camscope explain\n", text, rules.size() - maxRules)
               : text;
}

/// The rules that read or wrote a field that differs on `row`; all of them if none did.
Explanation rulesAbout(const Comparison& result, FrameIndex row, const Schema& schema,
                       const Explanation& rules) {
    Explanation about;
    std::ranges::copy_if(rules, std::back_inserter(about), [&](const Rule& rule) {
        return std::ranges::any_of(rule.fields, [&](FieldId field) {
            return result.agreementAt(schema[field].name, row) == Agreement::Differs;
        });
    });
    return about.empty() ? rules : about;
}

std::string whyOf(const ComparisonReport& report, FrameIndex row) {
    const auto& inA = report.a.account;
    const auto& inB = report.b.account;
    const std::int64_t number = report.a.recording.numberOf(row);
    std::string text;
    if (inA && inB) {
        const auto own = [&](const ReportSide& side, const StepAccount& account, const StepAccount& other) {
            return rulesOf(fmt::format("Rules that acted on frame {} only for {}", number, side.label),
                           rulesNotIn(account.rules, other.rules));
        };
        text = own(report.a, *inA, *inB) + own(report.b, *inB, *inA);
    }
    const ReportSide& explained = inA ? report.a : report.b;
    if (text.empty() && explained.account) {
        text = rulesOf(
            fmt::format("What the rig does on frame {}", number),
            rulesAbout(report.comparison, row, explained.recording.schema(), explained.account->rules));
    }
    for (const ReportSide* side : {&report.a, &report.b}) {
        if (side->account && !side->account->reproduces)
            text += fmt::format("The rig's step does not give the values of {} there.\n", side->label);
    }
    return text.empty() ? text : '\n' + text;
}

std::string worstOf(const ComparisonReport& report) {
    struct Worst {
        Difference difference;
        FrameIndex differingCount = 0;
    };
    std::vector<Worst> all;
    for (const ColumnResult& column : report.comparison.columns) {
        if (column.worst)
            all.push_back({*column.worst, column.differingCount});
    }
    if (all.empty())
        return {};
    std::ranges::sort(all, {}, [](const Worst& w) {
        return std::tuple(w.differingCount == 0, -w.difference.error, std::string_view(w.difference.column));
    });
    std::vector<Row> rows{{"field", "worst error", "", "on frame", "frames that differ"}};
    for (const auto& [d, count] : std::span(all).first(std::min(all.size(), maxRows))) {
        rows.push_back({printable(d.column), errorOf(d), ulpsOf(d),
                        std::to_string(report.a.recording.numberOf(d.frame)), std::to_string(count)});
    }
    return fmt::format(
        "\nOver all frames:\n{}{}", tableOf(rows),
        all.size() > maxRows ? fmt::format("  and {} more; --json has all\n", all.size() - maxRows) : "");
}

std::string rangesOf(std::string_view title, std::span<const FrameRange> ranges, const Recording& recording) {
    std::vector<std::string> items;
    for (const FrameRange range : ranges)
        items.push_back(numbersOf(recording, range));
    return lineOf(title, items);
}

std::string omissionsOf(const ComparisonReport& report) {
    const Comparison& result = report.comparison;
    if (result.omissions.empty())
        return {};
    std::string text = result.isComplete ? "\nNot compared, as --overlap allows:\n" : "\nNot compared:\n";
    for (const Omission& omission :
         std::span(result.omissions).first(std::min(result.omissions.size(), maxRows)))
        text += "  " + describeOmission(omission, report.a.label, report.b.label) + '\n';
    if (result.omissions.size() > maxRows)
        text += fmt::format("  and {} more; --json has all\n", result.omissions.size() - maxRows);
    if (result.isComplete)
        return text;

    const auto has = [&](Omission::Kind kind) {
        return std::ranges::count(result.omissions, kind, &Omission::kind) > 0;
    };
    const bool startsApart =
        result.alignment == Alignment::ByNumber && result.a->firstNumber != result.b->firstNumber;
    text += "To compare only what both have, add --overlap.";
    text += has(Omission::Kind::Takes) ? " For one take, add --take N or --take last." : "";
    text += has(Omission::Kind::Camera) ? " For one camera, add --camera NAME." : "";
    text +=
        has(Omission::Kind::Columns) ? " If the columns have other names there, give them with --map." : "";
    text += has(Omission::Kind::Convention) ? " To say which engine wrote it, add --convention." : "";
    text += startsApart ? " To start where the later one does, add --offset 0." : "";
    return text + '\n';
}

/// Beyond the camera, an empty cell is no fault of the comparison, but should not pass unseen.
std::string oneSidedColumnsOf(const Comparison& result) {
    std::vector<std::string> names;
    for (const ColumnResult& column : result.columns) {
        if (!column.isCamera && column.oneSidedCount > countFrames(result.gaps))
            names.push_back(column.a.name());
    }
    return lineOf("Columns with cells that are empty on one side", names);
}

std::string differingTakesOf(const Comparison& result) {
    std::vector<std::string> names;
    for (const TakeIndex take : result.differingTakes) {
        if (result.a->takes && result.differingTakes.size() > 1)
            names.push_back(names.size() < maxRows ? '[' + describeTake(*result.a->takes, take) + ']' : "");
    }
    return lineOf("All that differ", names);
}

std::string coverageOf(const ComparisonReport& report) {
    const Comparison& result = report.comparison;
    const Recording& a = report.a.recording;
    std::string text;
    // Between the moments that two rates share, A's rows are neither compared nor missed.
    if (result.alignment == Alignment::ByTime && result.comparesPoses)
        return lineOf("Columns not compared", result.ignored);
    if (result.first)
        text = '\n' + rangesOf("Matching frames", result.matching, a) +
               rangesOf("Differing frames", result.differing, a) + differingTakesOf(result);
    return text + rangesOf("Gaps, not compared", result.gaps, a) +
           rangesOf(fmt::format("Frames only in {}", report.a.label), result.rowsOnlyInA, a) +
           rangesOf(fmt::format("Frames only in {}", report.b.label), result.rowsOnlyInB,
                    report.b.recording) +
           lineOf(fmt::format("Columns only in {}", report.a.label), result.onlyInA) +
           lineOf(fmt::format("Columns only in {}", report.b.label), result.onlyInB) +
           oneSidedColumnsOf(result) + lineOf("Ignored", result.ignored);
}

std::string describeAlignment(const ComparisonReport& report, const CompareOptions& options) {
    const Comparison& result = report.comparison;
    const std::string relation = fmt::format("B's frame is A's {:+}", numberOffsetOf(result));
    std::string text;
    for (const std::string& sentence : result.preparation)
        text += sentence + '\n';
    if (result.alignment == Alignment::ByTime)
        return text;
    if (const Timebase a(*result.a), b(*result.b);
        result.first && a.hasClock() && b.hasClock() && std::abs(a.rate() / b.rate() - 1) > 0.05)
        text += fmt::format(
            "They run at {:.4g} and {:.4g} frames a second; to pair them by their clocks, add --by time.\n",
            a.rate(), b.rate());
    if (options.findOffset && result.alignment != Alignment::Found)
        text += "No offset was found: they do not move together anywhere.\n";
    if (result.a->frameStep != result.b->frameStep) {
        return text + fmt::format("A counts frames by {} and B by {}, so they are paired row by row from A's "
                                  "{} and B's {}.\n",
                                  result.a->frameStep, result.b->frameStep, result.a->firstNumber,
                                  result.b->numberOf(result.rowOffset));
    }
    if (result.alignment == Alignment::FirstFrames)
        return text + "They share no frame number, so their first frames are lined up: " + relation + ".\n";
    if (result.alignment == Alignment::Found)
        return text + "Found the offset: " + relation + ". Frame numbers are A's.\n";
    return result.alignment == Alignment::Given ? text + relation + ". Frame numbers are A's.\n" : text;
}

std::string separationText(const Comparison& result) {
    const Separation separation = separationOf(result);
    std::string text;
    for (const auto& [column, title, unit] :
         {std::tuple(&separation.distance, "Distance between the eyes", ""),
          {&separation.angle, "Angle between the views", " degrees"}}) {
        if (const std::optional<Spread> spread = spreadOf(*column); spread && spread->max > 0) {
            text += fmt::format("{}: {:.4g}{} RMS, and at most {:.4g}, on frame {}.\n", title, spread->rms,
                                unit, spread->max, result.a->numberOf(spread->maxRow));
        }
    }
    return text;
}

std::string verdictOf(const ComparisonReport& report) {
    const Comparison& result = report.comparison;
    if (const auto& first = result.first; first && result.findColumn(first->column)->isMeasure) {
        return fmt::format("They differ at frame {}{}: the {} is {:.6g}, and may be {}.\n",
                           report.a.recording.numberOf(first->frame), takeSuffixOf(result), first->column,
                           first->error, result.findColumn(first->column)->tolerance.limit.value_or(0));
    }
    if (const auto& first = result.first) {
        return fmt::format("They differ at frame {}{}, in {}: A has {} and B {} (compared {}).\n",
                           report.a.recording.numberOf(first->frame), takeSuffixOf(result),
                           printable(first->column), shown(first->a), shown(first->b),
                           describeTolerance(result));
    }
    if (!result.isComplete) {
        return fmt::format(
            "The comparison is incomplete: {}.\nNothing differs in what both have: {}, compared {}.\n",
            describeOmission(result.omissions.front(), "A", "B"), describeExtent(result, "column"),
            describeTolerance(result));
    }
    return fmt::format("They match {}{}: {}.\n", describeTolerance(result),
                       result.omissions.empty() ? "" : " where they overlap",
                       describeExtent(result, "column"));
}

} // namespace

std::string shown(const CellValue& cell) {
    return isText(cell) ? inQuotes(cell.text) : printable(cell.text);
}

std::string describeOmission(const Omission& omission, std::string_view labelA, std::string_view labelB) {
    using enum Omission::Kind;
    std::vector<std::string> ranges;
    ranges.reserve(omission.ranges.size());
    for (const auto [first, last] : omission.ranges)
        ranges.push_back(first == last ? std::to_string(first) : fmt::format("{}..{}", first, last));
    const bool isOne = ranges.size() == 1 && omission.ranges.front().first == omission.ranges.front().last;
    const std::string numbers = fmt::format("{}{} {}", omission.kind == Takes ? "take" : "frame",
                                            isOne ? "" : "s", listOf(ranges, 4));
    const std::string columns = omission.columns.empty() ? "some of the camera" : listOf(omission.columns, 7);

    std::string text = fmt::format("{} lacks ", omission.lackingSide == CompareSide::A ? labelA : labelB);
    if (omission.kind == Camera)
        return text + "camera " + inQuotes(omission.camera);
    if (omission.kind == Omission::Kind::Convention)
        return text + "a convention for its rotation";
    if (omission.kind == Columns)
        return text + (omission.columns.size() == 1 ? "the column " : "the columns ") + columns;
    text += omission.kind == Cells ? columns + " on " + numbers : numbers;
    text += omission.take > 0 ? fmt::format(" of take {}", omission.take) : "";
    return text + (omission.camera.empty() ? "" : " of camera " + inQuotes(omission.camera));
}

std::string takeSuffixOf(const Comparison& comparison) {
    const Recording& a = *comparison.a;
    const std::string take = a.takes ? describeTake(*a.takes, a.take) : "";
    return take.empty() ? take : " (" + take + ')';
}

std::string describeExtent(const Comparison& comparison, std::string_view columnNoun) {
    const std::size_t cameras = cameraNames(*comparison.a).size();
    const std::string_view unit = cameras <= 1                      ? "takes"
                                  : comparison.takeCount <= cameras ? "cameras"
                                                                    : "takes of all cameras";
    return fmt::format("{}{}, {}", counted(comparison.matchingCount, "frame"),
                       comparison.takeCount > 1 ? fmt::format(" in {} {}", comparison.takeCount, unit) : "",
                       counted(std::ssize(comparison.columns), columnNoun));
}

ComparisonReport explainedReport(const Comparison& comparison) {
    const Recording& a = *comparison.a;
    const Recording& b = *comparison.b;
    ComparisonReport report{comparison, {"A", a}, {"B", b}};
    if (const auto& first = comparison.firstCamera) {
        report.a.account = accountFor(a, first->frame);
        report.b.account = accountFor(b, first->frame + comparison.rowOffset);
    }
    return report;
}

std::string describeDiff(const ComparisonReport& report, const CompareOptions& options) {
    return describeAlignment(report, options) + verdictOf(report) + separationText(report.comparison) +
           detailsOf(report);
}

std::vector<std::string> samplingNotesOf(const ComparisonReport& report) {
    std::vector<std::string> notes;
    for (const ComparisonReport::Side* side : {&report.a, &report.b}) {
        // A run on A's inputs would only repeat A's notes.
        if (!notes.empty() && !side->recording.playsBack())
            break;
        if (report.comparison.first && sampling::wasPolled(side->recording))
            notes.push_back(
                fmt::format("{} was polled while its game ran on, so a difference proves nothing. "
                            "Record it by GDB, which halts the game",
                            side->label));
        if (const FrameIndex count = countFrames(sampling::unreadRows(side->recording)); count > 0)
            notes.push_back(
                fmt::format("on {} of {} an input could not be read, so a rig is not held to them",
                            counted(count, "frame"), side->label));
    }
    return notes;
}

std::string detailsOf(const ComparisonReport& report) {
    const Comparison& result = report.comparison;
    std::string text = toleranceNoteOf(result) + divergenceOf(report) + settingsOf(report);
    if (result.first)
        text += valuesAt(report, result.first->frame);
    if (result.firstCamera)
        text += whyOf(report, result.firstCamera->frame);
    text += worstOf(report) + coverageOf(report) + omissionsOf(report);
    for (const std::string& note : samplingNotesOf(report))
        text += "Note: " + note + ".\n";
    return text;
}

std::string describeTolerance(const Comparison& comparison) {
    const Tolerance& first = comparison.columns.front().tolerance;
    const bool isUniform = std::ranges::all_of(
        comparison.columns, [&](const ColumnResult& column) { return column.tolerance == first; });
    if (isUniform && !first.limit && comparison.comparesPoses)
        return comparison.alignment == Alignment::ByTime ? "within rounding and interpolation"
                                                         : "within rounding";
    return isUniform ? describeTolerance(first.limit) : "as strictly as asked";
}

std::vector<std::string> unusedRuleWarnings(std::span<const ToleranceRule> rules,
                                            const Comparison& comparison) {
    std::vector<std::string> warnings;
    for (const ToleranceRule& rule : rules) {
        const auto isMatched = [&](const std::string& name) { return matchesGlob(rule.glob, name); };
        if (std::ranges::none_of(comparison.ignored, isMatched) &&
            !(rule.tolerance.ignored && (std::ranges::any_of(comparison.onlyInA, isMatched) ||
                                         std::ranges::any_of(comparison.onlyInB, isMatched))) &&
            std::ranges::none_of(comparison.columns, [&](const auto& c) { return isMatched(c.a.name()); }))
            warnings.push_back("no compared column matches " + inQuotes(rule.glob));
    }
    return warnings;
}

} // namespace camscope
