#include "core/analysis/compare/report.h"
#include "core/base/text.h"
#include "core/model/data/frame_numbers.h"

#include <fmt/core.h>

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

std::string ulpsOf(const Difference& difference) {
    const auto ulps = ulpsBetween(difference.a, difference.b);
    return ulps ? fmt::format("{} ULP{}", *ulps, *ulps == 1 ? "" : "s") : "";
}

std::string errorOf(const Difference& difference) {
    return fmt::format("{:.6g}", errorBetween(difference.a, difference.b));
}

std::string valuesAt(const ComparisonReport& report, FrameIndex row) {
    const auto valueOf = [](Value value) { return fmt::format("{} ({})", toText(value), toHex(value)); };
    std::vector<Row> rows{{"field", std::string(report.a.label), std::string(report.b.label), "apart", ""}};
    std::vector<std::string> others;
    for (const Difference& d : report.comparison.differencesAt(row)) {
        if (rows.size() <= maxRows)
            rows.push_back({printable(d.column), valueOf(d.a), valueOf(d.b), errorOf(d), ulpsOf(d)});
        else
            others.push_back(d.column);
    }
    return fmt::format("\nOn frame {}:\n{}{}", report.a.recording.firstNumber + row, tableOf(rows),
                       others.empty() ? "" : fmt::format("  and {}\n", listOf(others, 2 * maxRows)));
}

/// Without this, "compared within 2" beside values that are 1 apart would look like a fault of the
/// comparison.
std::string toleranceNoteOf(const Comparison& result) {
    const auto& first = result.first;
    if (!first || first->a.type() == ValueType::Float || first->b.type() == ValueType::Float ||
        !result.findColumn(first->column)->tolerance.limit)
        return {};
    return fmt::format("A tolerance is for floats, and {} holds integers.\n", printable(first->column));
}

std::string divergenceOf(const ComparisonReport& report) {
    const Comparison& result = report.comparison;
    const auto where = [&](const Difference& d) {
        return fmt::format("frame {}, in {}", report.a.recording.firstNumber + d.frame, printable(d.column));
    };
    const std::string camera =
        result.firstCamera ? "the camera parts at " + where(*result.firstCamera) : "the camera does not part";
    if (result.divergence == Divergence::Settings)
        return fmt::format("The settings parted first; {}.\n", camera);
    if (result.divergence == Divergence::Inputs)
        return fmt::format("The inputs parted first; {}.\n", camera);
    if (result.firstInput)
        return fmt::format("The camera parted first; the inputs part at {}.\n", where(*result.firstInput));
    const bool hasInputs = std::ranges::any_of(result.columns, [](const auto& c) { return c.a.isInput(); });
    return result.first && hasInputs ? "The camera parted first: the inputs that both have agree.\n" : "";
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
            throughout ? "" : fmt::format(", first on frame {}", report.a.recording.firstNumber + s.frame));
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
    const std::int64_t number = report.a.recording.firstNumber + row;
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
            rulesAbout(report.comparison, row, explained.recording.rig->schema(), explained.account->rules));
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
        return std::tuple(w.differingCount == 0, -errorBetween(w.difference.a, w.difference.b),
                          std::string_view(w.difference.column));
    });
    std::vector<Row> rows{{"field", "worst error", "", "on frame", "frames that differ"}};
    for (const auto& [d, count] : std::span(all).first(std::min(all.size(), maxRows))) {
        rows.push_back({printable(d.column), errorOf(d), ulpsOf(d),
                        std::to_string(report.a.recording.firstNumber + d.frame), std::to_string(count)});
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

std::string coverageOf(const ComparisonReport& report) {
    const Comparison& result = report.comparison;
    const auto& [labelA, a, accountA] = report.a;
    const auto& [labelB, b, accountB] = report.b;
    std::string text;
    if (result.first)
        text = '\n' + rangesOf("Matching frames", result.matching, a) +
               rangesOf("Differing frames", result.differing, a);
    return text + rangesOf("Gaps, not compared", result.gaps, a) +
           rangesOf(fmt::format("Frames only in {}", labelA), result.rowsOnlyInA, a) +
           rangesOf(fmt::format("Frames only in {}", labelB), result.rowsOnlyInB, b) +
           lineOf(fmt::format("Columns only in {}", labelA), result.onlyInA) +
           lineOf(fmt::format("Columns only in {}", labelB), result.onlyInB) +
           lineOf("Ignored", result.ignored);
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
                           toText(first->a), toText(first->b), describeTolerance(result));
    }
    return fmt::format("They match {}: {} frames, {} columns.\n", describeTolerance(result),
                       countFrames(result.matching), result.columns.size());
}

} // namespace

ComparisonReport explainedReport(const Comparison& comparison, const Recording& a, const Recording& b) {
    ComparisonReport report{comparison, {"A", a}, {"B", b}};
    if (const auto& first = comparison.firstCamera) {
        report.a.account = accountFor(a, first->frame);
        report.b.account = accountFor(b, first->frame + comparison.rowOffset);
    }
    return report;
}

std::string describeDiff(const ComparisonReport& report, const CompareOptions& options) {
    return describeAlignment(report, options) + verdictOf(report) + detailsOf(report);
}

std::string detailsOf(const ComparisonReport& report) {
    const Comparison& result = report.comparison;
    std::string text = toleranceNoteOf(result) + divergenceOf(report) + settingsOf(report);
    if (result.first)
        text += valuesAt(report, result.first->frame);
    if (result.firstCamera)
        text += whyOf(report, result.firstCamera->frame);
    return text + worstOf(report) + coverageOf(report);
}

std::string describeTolerance(const Comparison& comparison) {
    const Tolerance& first = comparison.columns.front().tolerance;
    const bool isUniform = std::ranges::all_of(
        comparison.columns, [&](const ColumnResult& column) { return column.tolerance == first; });
    return isUniform ? describeTolerance(first.limit) : "as strictly as asked";
}

std::vector<std::string> unusedRuleWarnings(std::span<const ToleranceRule> rules,
                                            const Comparison& comparison) {
    std::vector<std::string> warnings;
    for (const ToleranceRule& rule : rules) {
        const auto isMatched = [&](const std::string& name) { return matchesGlob(rule.glob, name); };
        if (std::ranges::none_of(comparison.ignored, isMatched) &&
            std::ranges::none_of(comparison.columns, [&](const auto& c) { return isMatched(c.a.name()); }))
            warnings.push_back("no compared column matches " + inQuotes(rule.glob));
    }
    return warnings;
}

} // namespace camscope
