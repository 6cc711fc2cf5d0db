#pragma once

#include "camscope/analysis/compare.h"
#include "core/model/camera/timebase.h"

/// Which moments of two recordings belong together, by their clocks.
namespace camscope {

/// Whether `options` ask for it, or leave it open where it suits the two. Throws an Error if they ask for it
/// and one has no clock and no rate.
bool pairsByTime(const Recording& a, const Recording& b, const CompareOptions& options);

/// A row, or a point between it and the next.
struct RowPlace {
    FrameIndex row = 0;
    double fraction = 0;
};

/// One side's times, as both count them.
class SharedClock {
public:
    SharedClock(const Recording& recording, double start);

    FrameIndex size() const { return m_size; }
    double usualStep() const { return 1 / m_timebase.rate(); }
    double secondsAt(FrameIndex row) const { return m_start + m_timebase.secondsAt(row); }

    /// How far a printed time may be from the true one.
    double rounding() const { return m_rounding; }

    /// Nothing outside its rows, or where they are more than `longestStep` apart. `hint` is a row not after
    /// it, and is moved on.
    std::optional<RowPlace> placeOf(double seconds, double longestStep, FrameIndex& hint) const;

private:
    Timebase m_timebase;
    FrameIndex m_size;
    double m_start;
    double m_rounding = 0;
};

struct ClockPair {
    SharedClock a;
    SharedClock b;
    bool areStartsLinedUp = false; ///< They did not overlap as they count.
};

ClockPair clocksOf(const Recording& a, const Recording& b, bool linesUpStarts);

/// If the two logged at the same moments, but for a few: B's row for each of A's, or Column::noRow.
std::optional<std::vector<FrameIndex>> rowsAtSameTimes(const ClockPair& clocks);

/// A moment that both have. It counts as row `shownAt` of A.
struct MomentPair {
    FrameIndex shownAt = 0;
    RowPlace a;
    RowPlace b;
};

/// Each row of the sparser side, with where it falls in the other. What one has beyond the other, by more
/// than a step, goes to `omissions`.
std::vector<MomentPair> pairMoments(const Recording& a, const Recording& b, const ClockPair& clocks,
                                    std::vector<Omission>& omissions);

/// Half of the last digit that `column` was printed with, but no more than for two decimals.
double roundingOf(const Column& column);

} // namespace camscope
