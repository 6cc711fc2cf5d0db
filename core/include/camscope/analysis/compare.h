#pragma once

#include "camscope/analysis/tolerance.h"
#include "camscope/model/recording.h"

#include <functional>
#include <map>

/// Two recordings, A and B, compared column by column (docs/guide/compare.md). Every frame here is a row of
/// A.
namespace camscope {

enum class PairBy : std::uint8_t { Frame, Time };

/// What may be done to B's path to make it fit A's: turn and move it, or scale it too.
enum class PathFit : std::uint8_t { Rigid, Similarity };

struct CompareOptions {
    std::vector<ToleranceRule> rules{};   ///< A later one wins. Without any, values must be the same.
    std::optional<std::int64_t> offset{}; ///< B's frame number less A's. Without it, equal numbers pair up.
    bool findOffset = false;              ///< Looks for the offset in the values instead.
    bool overlap = false;                 ///< What only one side has does not count against a match.
    bool shownTakesOnly = false;          ///< Leaves out the takes and cameras that the two do not show.
    std::optional<PairBy> by{}; ///< Without it, by time if both have a clock and one has no frame numbers.
    std::optional<PathFit> align{};
    bool placesB = false; ///< Asks for Comparison::placedB.
};

/// One side's cell.
struct CellValue {
    Value value;      ///< Of type Text, and of no use, if the cell is not a number.
    std::string text; ///< The number with the digits that its file gave it, or the text.
};

inline const std::string& toText(const CellValue& cell) {
    return cell.text;
}

struct Difference {
    FrameIndex frame = 0;
    std::string column;
    CellValue a;
    CellValue b;
    double error = 0; ///< Infinite unless both are finite numbers.
};

/// The columns of one name in recordings A and B, and how the two are read together.
struct ColumnPair {
    Column a;
    Column b;
    Tolerance tolerance{};
    bool takesTolerance = false; ///< False for integers and bit patterns, unless a rule names the column.
    bool hasHex = false;
    bool hexIsFloat = false;
    bool isCamera = false;  ///< A cell of it that only one side has makes the comparison incomplete.
    double period = 0;      ///< A whole turn, if it is an angle.
    bool isMeasure = false; ///< `b` is the distance or the angle between the two cameras, and `a` is 0.

    /// By A's row, for cells that were worked out: how far rounding and interpolation may have moved them.
    std::shared_ptr<const std::vector<float>> slack{};
};

/// A setting or edit that differs between the two sides, and is not a column of both.
struct GivenDifference {
    std::string name;
    FieldKind kind = FieldKind::Parameter;
    FrameIndex frame = 0;   ///< The first row of A on which it differs.
    std::optional<Value> a; ///< Nothing for state that this side leaves to the rig.
    std::optional<Value> b;
};

/// The result for a column that both sides have.
struct ColumnResult : ColumnPair {
    FrameIndex differingCount = 0;
    FrameIndex oneSidedCount = 0; ///< Frames on which only one side has a value.
    std::optional<Difference> first{};
    std::optional<Difference> worst{}; ///< The largest error, even if it is within the tolerance.
};

/// How the offset was chosen.
enum class Alignment : std::uint8_t {
    ByNumber,
    Given,
    Found,
    FirstFrames, ///< The sides share no frame number, or count by different steps, so their first frames were
                 ///< lined up.
    ByTime,
};

/// What diverged first. On one frame, a step's inputs count as earlier than its results.
enum class Divergence : std::uint8_t { None, Settings, Inputs, Camera };

enum class Agreement : std::uint8_t { NotCompared, Matches, Differs };

enum class CompareSide : std::uint8_t { A, B };

/// From the first to the last, both included.
struct NumberRange {
    std::int64_t first = 0;
    std::int64_t last = 0;

    friend bool operator==(NumberRange, NumberRange) = default;
};

/// Something of the camera that only one side has, and that could therefore not be compared.
struct Omission {
    enum class Kind : std::uint8_t { Frames, Cells, Columns, Takes, Camera, Convention };

    Kind kind = Kind::Frames;
    CompareSide lackingSide = CompareSide::A;
    std::vector<NumberRange> ranges{};  ///< Frames in the other side's numbers, or takes counted from 1.
    std::vector<std::string> columns{}; ///< For Cells and Columns.
    std::string camera{};               ///< Where there are several.
    std::size_t take = 0;               ///< Likewise, counted from 1.
};

/// The verdict is on all takes and cameras. The details are those of one take: the first that differs, if
/// any.
struct Comparison {
    RecordingPtr a; ///< Each shows that take.
    RecordingPtr b;

    std::vector<Omission> omissions;
    bool isComplete = true;                ///< There is no omission, or the options accept them.
    std::size_t takeCount = 1;             ///< How many were compared, over all cameras.
    std::vector<TakeIndex> differingTakes; ///< Of A. Empty if neither side has several.
    std::int64_t matchingCount = 0;        ///< Frames that match, in all takes.

    /// The cameras were compared in full, and agree.
    bool isMatch() const { return !first && isComplete; }

    Alignment alignment = Alignment::ByNumber;
    FrameIndex rowOffset = 0; ///< B's row less A's.
    FrameRange shared;        ///< The rows that B has too.

    std::optional<Difference> first;       ///< The earliest row that differs, and its leftmost such column.
    std::optional<Difference> firstInput;  ///< The same, among the inputs.
    std::optional<Difference> firstCamera; ///< The same, among the state.
    Divergence divergence = Divergence::None;
    std::vector<GivenDifference> settings; ///< These may explain a mismatch, but they are not one.

    std::vector<ColumnResult> columns; ///< Those compared, in A's order.
    std::vector<std::string> ignored;
    std::vector<std::string> onlyInA;
    std::vector<std::string> onlyInB;

    /// Together these are `shared`. A row with gaps goes by the rest of its cells, but inputs alone do not
    /// make it match.
    std::vector<FrameRange> matching;
    std::vector<FrameRange> differing;
    std::vector<FrameRange> gaps;

    std::vector<FrameRange> rowsOnlyInA;
    std::vector<FrameRange> rowsOnlyInB; ///< These are rows of B.

    std::map<std::string, std::size_t, std::less<>> columnIndex;

    /// Sentences on what was done to make the two comparable. Unless there are none, `a` and `b` hold what
    /// was compared, which is not what the files have.
    std::vector<std::string> preparation;
    bool comparesPoses = false; ///< Their cells were worked out, and so match if they are within rounding.
    RecordingPtr placedB;       ///< B's camera in A's world and on A's frames, if `b` is not that.

    /// Null unless the column was compared.
    const ColumnResult* findColumn(std::string_view name) const;

    Agreement agreementAt(std::string_view column, FrameIndex row) const;
    Agreement agreementAt(const ColumnPair& column, FrameIndex row) const;

    /// Every column that differs on `row`.
    std::vector<Difference> differencesAt(FrameIndex row) const;

    /// The first row of the nearest differing range that starts after `row`, or before it.
    std::optional<FrameIndex> nextDifference(FrameIndex row) const;
    std::optional<FrameIndex> previousDifference(FrameIndex row) const;
};

/// Throws an Error if the two have nothing in common. The result shares their cells, and may outlive them.
Comparison compare(const Recording& a, const Recording& b, const CompareOptions& options = {});

/// Each reads what --by or --align takes. Throws Error.
PairBy parsePairBy(std::string_view text);
PathFit parsePathFit(std::string_view text);

/// Reads an offset between frame numbers. Throws Error.
std::int64_t parseOffset(std::string_view text);

/// B's frame number less A's, on A's first frame.
std::int64_t numberOffsetOf(const Comparison& comparison);

FrameIndex countFrames(std::span<const FrameRange> ranges);

} // namespace camscope
