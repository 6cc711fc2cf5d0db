#include "core/analysis/compare/omissions.h"

#include "core/model/data/sampling_lane.h"

#include <algorithm>

namespace camscope {
namespace {

/// One side of a comparison, whose row is A's plus `shift`.
struct SideRows {
    const Recording& recording;
    Column ColumnPair::*column;
    FrameIndex shift;
    CompareSide name;
};

/// For each of A's `rows`, whether `side` has any value there.
std::vector<bool> filledRows(std::span<const ColumnPair> pairs, const SideRows& side, FrameRange rows) {
    const bool hasFullColumn =
        std::ranges::any_of(pairs, [&](const ColumnPair& pair) { return !(pair.*side.column).hasGaps(); });
    std::vector<bool> filled(rows.last + 1, hasFullColumn);
    for (FrameIndex row = rows.first; !hasFullColumn && row <= rows.last; ++row)
        filled[row] = std::ranges::any_of(
            pairs, [&](const ColumnPair& pair) { return !(pair.*side.column).isGap(row + side.shift); });
    return filled;
}

void findWhatLacks(std::span<const ColumnPair> pairs, const SideRows& side, const SideRows& other,
                   bool excusesStart, Comparison& result) {
    const FrameRange rows = result.shared;
    const std::vector<bool> accounted = sampling::accountedGaps(side.recording);
    const std::vector<bool> filled = filledRows(pairs, side, rows);
    const std::vector<bool> otherFilled = filledRows(pairs, other, rows);
    const auto counts = [&](FrameIndex row) { return accounted.empty() || !accounted[row + side.shift]; };

    Omission cells{Omission::Kind::Cells, side.name};
    std::vector<bool> lacksCell(rows.last + 1);
    for (const ColumnPair& pair : pairs) {
        const Column& own = pair.*side.column;
        bool lacksAny = false;
        for (FrameIndex row = rows.first; pair.isCamera && own.hasGaps() && row <= rows.last; ++row) {
            if (own.isGap(row + side.shift) && filled[row] &&
                !(pair.*other.column).isGap(row + other.shift) && counts(row))
                lacksCell[row] = lacksAny = true;
        }
        if (lacksAny)
            cells.columns.push_back(own.name());
    }

    Omission frames{Omission::Kind::Frames, side.name};
    const auto add = [&](Omission& omission, FrameIndex otherRow) {
        extendRanges(omission.ranges, other.recording.numberOf(otherRow), other.recording.frameStep);
    };
    for (FrameIndex row = 0; !excusesStart && row < rows.first + other.shift; ++row)
        add(frames, row);
    for (FrameIndex row = rows.first; row <= rows.last; ++row) {
        if (lacksCell[row])
            add(cells, row + other.shift);
        else if (!filled[row] && otherFilled[row] && counts(row))
            add(frames, row + other.shift);
    }
    for (FrameIndex row = rows.last + other.shift + 1; row < other.recording.frameCount; ++row)
        add(frames, row);
    for (Omission* omission : {&frames, &cells}) {
        if (!omission->ranges.empty())
            result.omissions.push_back(std::move(*omission));
    }
}

} // namespace

void extendRanges(std::vector<NumberRange>& ranges, std::int64_t number, std::int64_t step) {
    if (!ranges.empty() && ranges.back().last + step == number)
        ranges.back().last = number;
    else
        ranges.push_back({number, number});
}

void findOmissions(std::span<const ColumnPair> pairs, bool excusesStart, Comparison& result) {
    const SideRows a{*result.a, &ColumnPair::a, 0, CompareSide::A};
    const SideRows b{*result.b, &ColumnPair::b, result.rowOffset, CompareSide::B};
    findWhatLacks(pairs, b, a, excusesStart, result);
    findWhatLacks(pairs, a, b, excusesStart, result);
}

} // namespace camscope
