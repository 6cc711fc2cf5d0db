#include "core/analysis/compare/one_take.h"

#include "camscope/base/error.h"
#include "camscope/model/rig.h"
#include "core/analysis/compare/align.h"
#include "core/analysis/compare/cell_match.h"
#include "core/analysis/compare/column_pair.h"
#include "core/analysis/compare/given_values.h"
#include "core/analysis/compare/omissions.h"
#include "core/analysis/compare/quaternion_signs.h"
#include "core/analysis/compare/separation.h"
#include "core/analysis/compare/sides.h"
#include "core/base/text.h"
#include "core/model/data/sampling_lane.h"

#include <fmt/format.h>

namespace camscope {
namespace {

/// What the columns so far have said about one row.
struct RowTally {
    bool inputCompared = false;
    bool cameraCompared = false;
    bool differs = false;
};

void align(std::span<const ColumnPair> pairs, const CompareOptions& options, Comparison& result) {
    const Recording& a = *result.a;
    const Recording& b = *result.b;
    std::optional<std::int64_t> offset = rowOffsetFor(a, b, options.offset.value_or(0));
    const auto shared = [&] {
        return offset ? sharedRows(a.frameCount, b.frameCount, *offset) : std::nullopt;
    };
    if (options.offset) {
        result.alignment = Alignment::Given;
    } else if (!shared() || a.frameStep != b.frameStep) {
        result.alignment = Alignment::FirstFrames;
        offset = 0;
    }
    if (const auto found = options.findOffset && shared()
                               ? findRowOffset(pairs, static_cast<FrameIndex>(offset.value_or(0)))
                               : std::nullopt) {
        result.alignment = Alignment::Found;
        offset = *found;
    }
    const std::optional<FrameRange> rows = shared();
    if (!rows) {
        throw Error(fmt::format("at offset {} they have no frame in common: A has {} to {} and B {} to {}",
                                options.offset.value_or(0), a.firstNumber, a.lastNumber(), b.firstNumber,
                                b.lastNumber()));
    }
    result.shared = *rows;
    result.rowOffset = static_cast<FrameIndex>(offset.value_or(0));
}

Comparison startComparison(const Recording& a, const Recording& b) {
    Comparison result;
    result.a = std::make_shared<const Recording>(a);
    result.b = std::make_shared<const Recording>(b);
    return result;
}

/// The rows of A that follow a gap, and after which `side` has its state written anew. A rig that ran through
/// the gap on stale inputs cannot be right there. Row N of `side` is row N - `shift` of A.
std::vector<FrameIndex> rowsBeforeRestarts(const Recording& side, FrameIndex shift, const ColumnPair& pair,
                                           const Comparison& result) {
    std::vector<FrameIndex> rows;
    for (const Edit& edit : side.script) {
        const FrameIndex row = edit.frames.first - 1 - shift;
        if (side.schema()[edit.field].kind == FieldKind::State && result.shared.contains({row - 1, row}) &&
            (pair.a.isGap(row - 1) || pair.b.isGap(row - 1 + result.rowOffset)))
            rows.push_back(row);
    }
    return rows;
}

/// The rows of A on which a rig was compared with a game although an input could not be read from that game.
std::vector<FrameIndex> rowsWithUnreadInputs(const Recording& a, const Recording& b,
                                             const Comparison& result) {
    std::vector<FrameIndex> rows;
    if (a.playsBack() && b.playsBack() && a.source.provenance == b.source.provenance)
        return rows;
    for (const auto& [side, shift] : {std::pair(&a, 0), std::pair(&b, result.rowOffset)}) {
        for (const FrameRange range : sampling::unreadRows(*side)) {
            for (FrameIndex row = std::max(range.first - shift, result.shared.first);
                 row <= std::min(range.last - shift, result.shared.last); ++row)
                rows.push_back(row);
        }
    }
    return rows;
}

/// Makes gaps of `rows`, and of those that come before a restart.
void leaveOut(std::vector<FrameIndex> rows, const Recording& a, const Recording& b, ColumnPair& pair,
              const Comparison& result) {
    if (pair.a.isInput() || a.takes || b.takes)
        return;
    if (pair.a.hasGaps() || pair.b.hasGaps()) {
        std::ranges::copy(rowsBeforeRestarts(a, 0, pair, result), std::back_inserter(rows));
        std::ranges::copy(rowsBeforeRestarts(b, result.rowOffset, pair, result), std::back_inserter(rows));
    }
    if (rows.empty())
        return;
    std::vector<bool> gaps(pair.a.size());
    for (FrameIndex row = 0; row < pair.a.size(); ++row)
        gaps[row] = pair.a.isGap(row);
    for (const FrameIndex row : rows)
        gaps[row] = true;
    pair.a = pair.a.withGaps(gaps);
}

/// Then equal bits are equal values, and most cells need no closer look.
bool areBitsComparable(const ColumnPair& pair) {
    return pair.a.type() == pair.b.type() && pair.a.type() != ValueType::Text && !pair.hasHex;
}

ColumnResult compareColumn(const ColumnPair& pair, FrameRange rows, FrameIndex offset,
                           std::span<RowTally> tallies) {
    ColumnResult result{pair};
    const auto compared = pair.a.isInput() ? &RowTally::inputCompared : &RowTally::cameraCompared;
    const bool hasGaps = pair.a.hasGaps() || pair.b.hasGaps();
    const bool isPlain = areBitsComparable(pair);
    const bool areFloats = isPlain && pair.a.type() == ValueType::Float && pair.period == 0;

    std::optional<FrameIndex> worstRow;
    double worstError = -1;
    for (FrameIndex row = rows.first; row <= rows.last; ++row) {
        if (hasGaps && (pair.a.isGap(row) || pair.b.isGap(row + offset))) {
            result.oneSidedCount += pair.a.isGap(row) != pair.b.isGap(row + offset) ? 1 : 0;
            continue;
        }
        tallies[row].*compared = true;
        const Value a = pair.a[row];
        const Value b = pair.b[row + offset];
        if (isPlain && a.wideBits() == b.wideBits())
            continue;
        const std::optional<double> error = areFloats ? errorBetween(a, b) : errorAt(pair, row, row + offset);
        if (error && *error > worstError) {
            worstError = *error;
            worstRow = row;
        }
        if (!error || isTolerated(pair, *error))
            continue;
        tallies[row].differs = true;
        if (result.differingCount++ == 0)
            result.first = differenceAt(pair, row, row + offset);
    }
    if (worstRow)
        result.worst = differenceAt(pair, *worstRow, *worstRow + offset);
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

Comparison alignTake(const Recording& a, const Recording& b, const CompareOptions& options) {
    Comparison result = startComparison(a, b);
    align(pairColumns(a, b, options.rules, result), options, result);
    return result;
}

Comparison compareTake(const Recording& a, const Recording& b, const CompareOptions& options,
                       const std::function<void(ColumnPair&)>& adjust) {
    Comparison result = startComparison(a, b);
    std::vector<ColumnPair> pairs = pairColumns(a, b, options.rules, result);
    align(pairs, options, result);
    findOmissions(pairs, options.offset || options.findOffset, result);
    result.isComplete = result.omissions.empty() || options.overlap;
    matchQuaternionSigns(result, pairs);
    if (adjust)
        std::ranges::for_each(pairs, adjust);
    applyMeasureRules(options.rules, result, pairs);
    const FrameRange rows = result.shared;
    const FrameIndex offset = result.rowOffset;
    result.rowsOnlyInA = rowsOutside(rows, a.frameCount);
    result.rowsOnlyInB = rowsOutside({rows.first + offset, rows.last + offset}, b.frameCount);

    std::vector<RowTally> tallies(static_cast<std::size_t>(a.frameCount));
    const std::vector<FrameIndex> unread = rowsWithUnreadInputs(a, b, result);
    for (ColumnPair& pair : pairs) {
        leaveOut(unread, a, b, pair, result);
        result.columnIndex.emplace(pair.a.name(), result.columns.size());
        const ColumnResult& column = result.columns.emplace_back(compareColumn(pair, rows, offset, tallies));
        keepEarlier(result.first, column.first);
        keepEarlier(pair.a.isInput() ? result.firstInput : result.firstCamera, column.first);
    }
    sortRows(tallies, result);
    result.matchingCount = countFrames(result.matching);

    result.settings = compareGivenValues(a, b, rows, offset);
    result.divergence = divergenceOf(result);
    return result;
}

} // namespace camscope
