#include "camscope/analysis/compare.h"

#include "camscope/base/error.h"
#include "camscope/model/rig.h"
#include "core/analysis/compare/align.h"
#include "core/analysis/compare/given_values.h"
#include "core/analysis/compare/sides.h"
#include "core/base/text.h"

#include <fmt/core.h>

namespace camscope {
namespace {

/// What the columns so far have said about one row.
struct RowTally {
    bool inputCompared = false;
    bool cameraCompared = false;
    bool differs = false;
};

std::vector<ColumnPair> pairColumns(const Recording& a, const Recording& b, const CompareOptions& options,
                                    Comparison& result) {
    std::map<std::string_view, const Column*> unpaired;
    for (const Column& column : b.columns)
        unpaired.emplace(column.name(), &column);

    std::vector<ColumnPair> pairs;
    bool sharesState = false;
    for (const Column& column : a.columns) {
        const auto other = unpaired.extract(column.name());
        if (other.empty()) {
            result.onlyInA.push_back(column.name());
            continue;
        }
        sharesState = sharesState || !column.isInput();
        if (const Tolerance tolerance = toleranceOf(options.rules, column.name()); tolerance.ignored)
            result.ignored.push_back(column.name());
        else
            pairs.push_back({column, *other.mapped(), tolerance});
    }
    for (const Column& column : b.columns) {
        if (unpaired.contains(column.name()))
            result.onlyInB.push_back(column.name());
    }

    if (pairs.empty()) {
        throw Error(result.ignored.empty() ? "they have no column in common, so there is nothing to compare"
                                           : "every column is ignored, so there is nothing to compare");
    }
    if (!sharesState && (hasRecordedState(a) || hasRecordedState(b)))
        throw Error("they have inputs but no column of the camera in common, so there is nothing to compare");
    return pairs;
}

void align(const Recording& a, const Recording& b, std::span<const ColumnPair> pairs,
           const CompareOptions& options, Comparison& result) {
    std::int64_t offset = options.rowOffset.value_or(toRowOffset(a, b, 0));
    if (options.rowOffset) {
        result.alignment = Alignment::Given;
    } else if (!sharedRows(a.frameCount, b.frameCount, offset)) {
        result.alignment = Alignment::FirstFrames;
        offset = 0;
    }
    const auto requireShared = [&] {
        if (const auto rows = sharedRows(a.frameCount, b.frameCount, offset))
            return *rows;
        throw Error(fmt::format("at offset {} they have no frame in common: A has {} to {} and B {} to {}",
                                toNumberOffset(a, b, offset), a.firstNumber, a.firstNumber + a.frameCount - 1,
                                b.firstNumber, b.firstNumber + b.frameCount - 1));
    };
    result.shared = requireShared();
    if (const auto found =
            options.findOffset ? findRowOffset(pairs, static_cast<FrameIndex>(offset)) : std::nullopt) {
        result.alignment = Alignment::Found;
        offset = *found;
        result.shared = requireShared();
    }
    result.rowOffset = static_cast<FrameIndex>(offset);
}

/// The rows of A that follow a gap, and after which `side` has its state written anew. A rig that ran through
/// the gap on stale inputs cannot be right there. Row N of `side` is row N - `shift` of A.
std::vector<FrameIndex> rowsBeforeRestarts(const Recording& side, FrameIndex shift, const ColumnPair& pair,
                                           const Comparison& result) {
    std::vector<FrameIndex> rows;
    for (const Edit& edit : side.script) {
        const FrameIndex row = edit.frames.first - 1 - shift;
        if (side.rig->schema()[edit.field].kind == FieldKind::State &&
            result.shared.contains({row - 1, row}) &&
            (pair.a.isGap(row - 1) || pair.b.isGap(row - 1 + result.rowOffset)))
            rows.push_back(row);
    }
    return rows;
}

void leaveOutRestarts(const Recording& a, const Recording& b, ColumnPair& pair, const Comparison& result) {
    if (pair.a.isInput() || (!pair.a.hasGaps() && !pair.b.hasGaps()))
        return;
    std::vector<FrameIndex> rows = rowsBeforeRestarts(a, 0, pair, result);
    std::ranges::copy(rowsBeforeRestarts(b, result.rowOffset, pair, result), std::back_inserter(rows));
    if (rows.empty())
        return;
    const auto cells = pair.a.cells();
    std::vector<bool> gaps(cells.size());
    for (FrameIndex row = 0; row < std::ssize(cells); ++row)
        gaps[row] = pair.a.isGap(row);
    for (const FrameIndex row : rows)
        gaps[row] = true;
    pair.a = Column(pair.a.name(), pair.a.type(), {cells.begin(), cells.end()}, gaps);
}

ColumnResult compareColumn(const ColumnPair& pair, FrameRange rows, FrameIndex offset,
                           std::span<RowTally> tallies) {
    ColumnResult result{pair};
    const auto differenceAt = [&](FrameIndex row) {
        return Difference{row, pair.a.name(), pair.a[row], pair.b[row + offset]};
    };
    const auto compared = pair.a.isInput() ? &RowTally::inputCompared : &RowTally::cameraCompared;
    const bool hasGaps = pair.a.hasGaps() || pair.b.hasGaps();
    const bool isSameType = pair.a.type() == pair.b.type();
    const auto cellsA = pair.a.cells();
    const auto cellsB = pair.b.cells();

    std::optional<FrameIndex> worstRow;
    double worstError = -1;
    for (FrameIndex row = rows.first; row <= rows.last; ++row) {
        if (hasGaps && (pair.a.isGap(row) || pair.b.isGap(row + offset)))
            continue;
        tallies[row].*compared = true;
        const Value a(pair.a.type(), cellsA[row]);
        const Value b(pair.b.type(), cellsB[row + offset]);
        if (isSameType ? a == b : matches(a, b, std::nullopt))
            continue;
        if (const double error = errorBetween(a, b); error > worstError) {
            worstError = error;
            worstRow = row;
        }
        if (pair.tolerance.limit && matches(a, b, pair.tolerance.limit))
            continue;
        tallies[row].differs = true;
        if (result.differingCount++ == 0)
            result.first = differenceAt(row);
    }
    if (worstRow)
        result.worst = differenceAt(*worstRow);
    return result;
}

void keepEarlier(std::optional<Difference>& earliest, const std::optional<Difference>& other) {
    if (other && (!earliest || other->frame < earliest->frame))
        earliest = other;
}

void sortRows(std::span<const RowTally> tallies, Comparison& result) {
    const bool onlyInputs =
        std::ranges::all_of(result.columns, [](const ColumnResult& column) { return column.a.isInput(); });
    for (FrameIndex row = result.shared.first; row <= result.shared.last; ++row) {
        const RowTally& tally = tallies[row];
        const bool compared = onlyInputs ? tally.inputCompared : tally.cameraCompared;
        auto& ranges = tally.differs ? result.differing : compared ? result.matching : result.gaps;
        if (!ranges.empty() && ranges.back().last == row - 1)
            ranges.back().last = row;
        else
            ranges.push_back({row, row});
    }
    if (result.matching.empty() && result.differing.empty())
        throw Error("every frame that they share is a gap on one side, so there is nothing to compare");
}

std::vector<FrameRange> rowsOutside(FrameRange rows, FrameIndex count) {
    std::vector<FrameRange> outside;
    if (rows.first > 0)
        outside.push_back({0, rows.first - 1});
    if (rows.last < count - 1)
        outside.push_back({rows.last + 1, count - 1});
    return outside;
}

Divergence divergenceOf(const Comparison& result) {
    if (!result.first)
        return Divergence::None;
    if (!result.settings.empty() && result.settings.front().frame <= result.first->frame)
        return result.settings.front().kind == FieldKind::Input ? Divergence::Inputs : Divergence::Settings;
    const bool inputsLead = result.firstInput && result.firstInput->frame == result.first->frame;
    return inputsLead ? Divergence::Inputs : Divergence::Camera;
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
    return matches(column.a[row], column.b[row + rowOffset], column.tolerance.limit) ? Agreement::Matches
                                                                                     : Agreement::Differs;
}

std::vector<Difference> Comparison::differencesAt(FrameIndex row) const {
    std::vector<Difference> differences;
    for (const ColumnResult& column : columns) {
        if (agreementAt(column, row) == Agreement::Differs)
            differences.push_back({row, column.a.name(), column.a[row], column.b[row + rowOffset]});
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
    Comparison result;
    std::vector<ColumnPair> pairs = pairColumns(a, b, options, result);
    align(a, b, pairs, options, result);
    const FrameRange rows = result.shared;
    const FrameIndex offset = result.rowOffset;
    result.rowsOnlyInA = rowsOutside(rows, a.frameCount);
    result.rowsOnlyInB = rowsOutside({rows.first + offset, rows.last + offset}, b.frameCount);

    std::vector<RowTally> tallies(static_cast<std::size_t>(a.frameCount));
    for (ColumnPair& pair : pairs) {
        leaveOutRestarts(a, b, pair, result);
        result.columnIndex.emplace(pair.a.name(), result.columns.size());
        const ColumnResult& column = result.columns.emplace_back(compareColumn(pair, rows, offset, tallies));
        keepEarlier(result.first, column.first);
        keepEarlier(pair.a.isInput() ? result.firstInput : result.firstCamera, column.first);
    }
    sortRows(tallies, result);

    result.settings = compareGivenValues(a, b, rows, offset);
    result.divergence = divergenceOf(result);
    return result;
}

std::int64_t parseOffset(std::string_view text) {
    constexpr std::int64_t farthest = std::int64_t{1} << 60; // Leaves room to add the frame numbers.
    const auto number = parseNumber<std::int64_t>(text.substr(text.starts_with('+') ? 1 : 0));
    if (!number || *number > farthest || *number < -farthest)
        throw Error("the offset must be a whole number of frames or 'auto', not " + inQuotes(text));
    return *number;
}

std::int64_t toRowOffset(const Recording& a, const Recording& b, std::int64_t numberOffset) {
    return numberOffset + a.firstNumber - b.firstNumber;
}

std::int64_t toNumberOffset(const Recording& a, const Recording& b, std::int64_t rowOffset) {
    return rowOffset - a.firstNumber + b.firstNumber;
}

FrameIndex countFrames(std::span<const FrameRange> ranges) {
    FrameIndex count = 0;
    for (const FrameRange range : ranges)
        count += range.last - range.first + 1;
    return count;
}

} // namespace camscope
