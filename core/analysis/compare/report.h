#pragma once

#include "camscope/analysis/compare.h"
#include "core/analysis/compare/sides.h"
#include "core/formats/json_value.h"

namespace camscope {

/// A comparison with its sides, as `diff` and `check` print it.
struct ComparisonReport {
    struct Side {
        std::string_view label; ///< "A", or "the trace".
        const Recording& recording;
        std::optional<StepAccount> account{}; ///< Of the first frame on which the cameras differ.
    };

    const Comparison& comparison;
    Side a;
    Side b;
};

/// The report on sides A and B, with the rules that acted on each where their cameras diverge.
ComparisonReport explainedReport(const Comparison& comparison);

/// How the sides were lined up, the verdict and its details, for `diff` and for the window.
std::string describeDiff(const ComparisonReport& report, const CompareOptions& options);

/// A number as it is, and a text in quotes.
std::string shown(const CellValue& cell);

/// "B lacks frames 1..9", by the sides' labels.
std::string describeOmission(const Omission& omission, std::string_view labelA, std::string_view labelB);

/// " (take 2 of 3)", or nothing if A has one take and one camera.
std::string takeSuffixOf(const Comparison& comparison);

/// "10 frames, 6 columns", with the takes if there are several.
std::string describeExtent(const Comparison& comparison, std::string_view columnNoun);

/// The keys that `diff` and `check` share.
Json jsonOf(const ComparisonReport& report);

/// What is in doubt because a side was recorded from a running game. The details end with these.
std::vector<std::string> samplingNotesOf(const ComparisonReport& report);

/// What follows a command's own first line: about a screenful, however much differs.
std::string detailsOf(const ComparisonReport& report);

/// "bit for bit", "within 0.01", or "as strictly as asked" if the columns are not all held alike.
std::string describeTolerance(const Comparison& comparison);

/// A warning for each rule that matches no column, which is most likely a typing mistake.
std::vector<std::string> unusedRuleWarnings(std::span<const ToleranceRule> rules,
                                            const Comparison& comparison);

} // namespace camscope
