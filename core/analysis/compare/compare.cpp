#include "camscope/analysis/compare.h"

#include "camscope/base/error.h"
#include "core/analysis/compare/all_takes.h"
#include "core/analysis/compare/cell_match.h"
#include "core/analysis/compare/omissions.h"
#include "core/analysis/compare/one_take.h"
#include "core/base/text.h"

namespace camscope {
namespace {

/// `b`, with a row for each of `a`'s frame numbers that lies in its range. Its other frames go to `lost`.
std::optional<Recording> onFramesOf(const Recording& a, const Recording& b, Omission& lost) {
    const std::int64_t first =
        b.firstNumber + ((a.firstNumber - b.firstNumber) % a.frameStep + a.frameStep) % a.frameStep;
    const std::int64_t count = (b.lastNumber() - first) / a.frameStep + 1;
    if (first > b.lastNumber() || count > maxFrameCount)
        return std::nullopt;
    std::vector<FrameIndex> rows(count, Column::noRow);
    for (FrameIndex row = 0; row < b.frameCount; ++row) {
        if (const std::int64_t ahead = b.numberOf(row) - first; ahead % a.frameStep == 0)
            rows[ahead / a.frameStep] = row;
        else
            extendRanges(lost.ranges, b.numberOf(row), b.frameStep);
    }
    Recording result = b;
    result.frameCount = static_cast<FrameIndex>(count);
    result.firstNumber = first;
    result.frameStep = a.frameStep;
    result.script.clear();
    result.source.lanes.clear();
    result.setMode(RunMode::PlayBack);
    for (std::vector<Column>* list : {&result.columns, &result.notes}) {
        for (Column& column : *list)
            column = column.gathered(rows, column[0]);
    }
    return result;
}

/// Counters with different steps may each count every frame, or one side may have logged only some frames.
/// The second is believed if the two then agree for longer.
Comparison compareUnevenSteps(const Recording& a, const Recording& b, const CompareOptions& options) {
    Comparison byRow = compareTake(a, b, options);
    Omission lost{Omission::Kind::Frames, CompareSide::A};
    const std::optional<Recording> resampled = onFramesOf(a, b, lost);
    if ((!byRow.first && byRow.omissions.empty()) || !resampled)
        return byRow;
    Comparison byNumber;
    try {
        byNumber = compareTake(a, *resampled, options);
    } catch (const Error&) {
        return byRow; // They have no frame in common that way.
    }
    const auto agreesUpTo = [](const Comparison& result) {
        return result.first ? result.first->frame : maxFrameCount;
    };
    const bool isTie = agreesUpTo(byRow) == agreesUpTo(byNumber);
    if (byNumber.alignment != Alignment::ByNumber || agreesUpTo(byRow) > agreesUpTo(byNumber) ||
        (isTie && a.frameCount == b.frameCount))
        return byRow;
    if (!lost.ranges.empty())
        byNumber.omissions.push_back(std::move(lost));
    byNumber.isComplete = byNumber.omissions.empty() || options.overlap;
    return byNumber;
}

} // namespace

const ColumnResult* Comparison::findColumn(std::string_view name) const {
    const auto found = columnIndex.find(name);
    return found == columnIndex.end() ? nullptr : &columns[found->second];
}

Agreement Comparison::agreementAt(std::string_view column, FrameIndex row) const {
    const ColumnResult* found = findColumn(column);
    return found != nullptr ? agreementAt(*found, row) : Agreement::NotCompared;
}

Agreement Comparison::agreementAt(const ColumnPair& column, FrameIndex row) const {
    if (!shared.contains(row) || column.a.isGap(row) || column.b.isGap(row + rowOffset))
        return Agreement::NotCompared;
    return cellsMatch(column, row, row + rowOffset) ? Agreement::Matches : Agreement::Differs;
}

std::vector<Difference> Comparison::differencesAt(FrameIndex row) const {
    std::vector<Difference> differences;
    for (const ColumnResult& column : columns) {
        if (agreementAt(column, row) == Agreement::Differs)
            differences.push_back(differenceAt(column, row, row + rowOffset));
    }
    return differences;
}

std::optional<FrameIndex> Comparison::nextDifference(FrameIndex row) const {
    const auto next = std::ranges::upper_bound(differing, row, {}, &FrameRange::first);
    return next == differing.end() ? std::nullopt : std::optional(next->first);
}

std::optional<FrameIndex> Comparison::previousDifference(FrameIndex row) const {
    const auto next = std::ranges::lower_bound(differing, row, {}, &FrameRange::first);
    return next == differing.begin() ? std::nullopt : std::optional(std::prev(next)->first);
}

Comparison compare(const Recording& a, const Recording& b, const CompareOptions& options) {
    if ((a.takes || b.takes) && !options.shownTakesOnly)
        return compareAllTakes(a, b, options);
    const bool isUneven = a.frameStep != b.frameStep && !options.offset && !options.findOffset;
    return isUneven ? compareUnevenSteps(a, b, options) : compareTake(a, b, options);
}

std::int64_t parseOffset(std::string_view text) {
    constexpr std::int64_t farthest = std::int64_t{1} << 60; // Leaves room to add the frame numbers.
    const auto number = parseNumber<std::int64_t>(text.substr(text.starts_with('+') ? 1 : 0));
    if (!number || *number > farthest || *number < -farthest)
        throw Error("the offset must be a whole number of frames or 'auto', not " + inQuotes(text));
    return *number;
}

std::int64_t numberOffsetOf(const Comparison& comparison) {
    return comparison.b->numberOf(comparison.rowOffset) - comparison.a->firstNumber;
}

FrameIndex countFrames(std::span<const FrameRange> ranges) {
    FrameIndex count = 0;
    for (const FrameRange range : ranges)
        count += range.last - range.first + 1;
    return count;
}

} // namespace camscope
