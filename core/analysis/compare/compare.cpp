#include "camscope/analysis/compare.h"

#include "camscope/base/error.h"
#include "camscope/model/rig.h"
#include "core/analysis/compare/all_takes.h"
#include "core/analysis/compare/cell_match.h"
#include "core/analysis/compare/compare_poses.h"
#include "core/analysis/compare/omissions.h"
#include "core/analysis/compare/one_take.h"
#include "core/analysis/compare/same_world.h"
#include "core/base/text.h"
#include "core/model/camera/logged_camera.h"

namespace camscope {
namespace {

/// The recording of `rows`, under other frame numbers.
Recording withRows(Recording recording, std::span<const FrameIndex> rows, std::int64_t firstNumber,
                   std::int64_t frameStep) {
    recording.frameCount = static_cast<FrameIndex>(rows.size());
    recording.firstNumber = firstNumber;
    recording.frameStep = frameStep;
    recording.script.clear();
    recording.source.lanes.clear();
    recording.setMode(RunMode::PlayBack);
    for (std::vector<Column>* list : {&recording.columns, &recording.notes}) {
        for (Column& column : *list)
            column = column.gathered(rows, column[0]);
    }
    return recording;
}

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
    return withRows(b, rows, first, a.frameStep);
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

bool needsPoses(const Recording& a, const Recording& b, const CompareOptions& options) {
    const auto [inA, inB] = layoutsToCompare(a, b);
    return options.align || !areCellsComparable(inA, inB);
}

/// Where no eye is known there is no pose to interpolate, so time is then used only if it is asked for.
bool needsTime(const Recording& a, const Recording& b, const CompareOptions& options) {
    return (options.by || (logged::hasCamera(a) && logged::hasCamera(b))) && pairsByTime(a, b, options);
}

Comparison compareByFrame(const Recording& a, const Recording& b, const CompareOptions& options) {
    if (needsPoses(a, b, options))
        return comparePoses(a, b, options, std::nullopt);
    const bool isUneven = a.frameStep != b.frameStep && !options.offset && !options.findOffset;
    return isUneven ? compareUnevenSteps(a, b, options) : compareTake(a, b, options);
}

/// For two logs of the same moments. `rows` has B's row for each of A's.
Comparison compareSameMoments(const Recording& a, const Recording& b, std::span<const FrameIndex> rows,
                              bool areStartsLinedUp, CompareOptions options) {
    const CameraInfo& inA = a.camera().info();
    if (areStartsLinedUp || inA.secondsPerTick != b.camera().info().secondsPerTick)
        options.rules.push_back({inA.clock, {.ignored = true}});
    options.findOffset = false;
    Comparison result = compareByFrame(a, withRows(b, rows, a.firstNumber, a.frameStep), options);

    std::vector<bool> isPaired(b.frameCount);
    for (const FrameIndex row : rows) {
        if (row != Column::noRow)
            isPaired[row] = true;
    }
    Omission lost{Omission::Kind::Frames, CompareSide::A};
    for (FrameIndex row = 0; row < b.frameCount; ++row) {
        if (!isPaired[row])
            extendRanges(lost.ranges, b.numberOf(row), b.frameStep);
    }
    if (!lost.ranges.empty())
        result.omissions.push_back(std::move(lost));
    result.isComplete = result.omissions.empty() || options.overlap;
    result.alignment = Alignment::ByTime;
    result.preparation.insert(result.preparation.begin(), areStartsLinedUp
                                                              ? "They are paired by time from their starts."
                                                              : "They are paired by time.");
    if (options.placesB && !result.placedB)
        result.placedB = result.b;
    return result;
}

Comparison compareByTime(const Recording& a, const Recording& b, const CompareOptions& options,
                         bool linesUpStarts) {
    const ClockPair clocks = clocksOf(a, b, linesUpStarts);
    if (const auto rows = rowsAtSameTimes(clocks))
        return compareSameMoments(a, b, *rows, clocks.areStartsLinedUp, options);
    return comparePoses(a, b, options, clocks);
}

Comparison compareShownTakes(const Recording& a, const Recording& b, const CompareOptions& options) {
    if (!needsTime(a, b, options))
        return compareByFrame(a, b, options);
    Comparison result = compareByTime(a, b, options, false);
    if (options.findOffset && result.first) {
        if (Comparison fromStarts = compareByTime(a, b, options, true); !fromStarts.first)
            result = std::move(fromStarts);
    }
    return result;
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
    if ((!a.takes && !b.takes) || options.shownTakesOnly)
        return compareShownTakes(a, b, options);
    if (needsPoses(a, b, options) || needsTime(a, b, options))
        return compareEachTake(a, b, options, compareShownTakes);
    return compareAllTakes(a, b, options);
}

PairBy parsePairBy(std::string_view text) {
    if (text != "frame" && text != "time")
        throw Error("must be frame or time, not " + inQuotes(text));
    return text == "frame" ? PairBy::Frame : PairBy::Time;
}

PathFit parsePathFit(std::string_view text) {
    if (text != "rigid" && text != "similarity")
        throw Error("must be rigid or similarity, not " + inQuotes(text));
    return text == "rigid" ? PathFit::Rigid : PathFit::Similarity;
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
