#pragma once

#include "camscope/analysis/tolerance.h"
#include "camscope/model/recording.h"

#include <map>

/// Two recordings, A and B, compared column by column (docs/compare.md). Every frame here is a row of A.
namespace camscope {

struct CompareOptions {
    std::vector<ToleranceRule> rules{};      ///< A later one wins. Without any, floats go by their bits.
    std::optional<std::int64_t> rowOffset{}; ///< B's row less A's. Without it, equal frame numbers pair up.
    bool findOffset = false;                 ///< Looks for the offset in the values instead.
};

struct Difference {
    FrameIndex frame = 0;
    std::string column;
    Value a;
    Value b;
};

/// The columns of one name in recordings A and B.
struct ColumnPair {
    Column a;
    Column b;
    Tolerance tolerance;
};

/// A field that the rig is given differently on two sides, other than by a column that both have.
struct GivenDifference {
    std::string name;
    FieldKind kind = FieldKind::Parameter;
    FrameIndex frame = 0;   ///< The first row of A on which it differs.
    std::optional<Value> a; ///< Nothing for state that this side leaves to the rig.
    std::optional<Value> b;
};

/// What became of a column that both sides have.
struct ColumnResult : ColumnPair {
    FrameIndex differingCount = 0;
    std::optional<Difference> first{};
    std::optional<Difference> worst{}; ///< The largest error, even if it is within the tolerance.
};

/// How the offset was come by.
enum class Alignment : std::uint8_t {
    ByNumber,
    Given,
    Found,
    FirstFrames, ///< The sides share no frame number, so their first frames were lined up.
};

/// What parted first. On one frame, what goes into a step comes before what comes out.
enum class Divergence : std::uint8_t { None, Settings, Inputs, Camera };

enum class Agreement : std::uint8_t { NotCompared, Matches, Differs };

struct Comparison {
    Alignment alignment = Alignment::ByNumber;
    FrameIndex rowOffset = 0; ///< B's row less A's.
    FrameRange shared;        ///< The rows that B has too.

    std::optional<Difference> first;       ///< The earliest row that differs, and its leftmost such column.
    std::optional<Difference> firstInput;  ///< The same, among the inputs
    std::optional<Difference> firstCamera; ///< and among the state.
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

/// Reads an offset between frame numbers. Throws Error.
std::int64_t parseOffset(std::string_view text);

/// The row offset at which B's frame number is A's plus `numberOffset`, and the reverse.
std::int64_t toRowOffset(const Recording& a, const Recording& b, std::int64_t numberOffset);
std::int64_t toNumberOffset(const Recording& a, const Recording& b, std::int64_t rowOffset);

FrameIndex countFrames(std::span<const FrameRange> ranges);

} // namespace camscope
