#include "core/analysis/compare/by_time.h"

#include "camscope/base/error.h"
#include "camscope/model/rig.h"
#include "core/analysis/compare/omissions.h"
#include "core/model/data/notation.h"

#include <algorithm>
#include <cmath>

namespace camscope {
namespace {

/// Times closer than this share of a step are one moment.
constexpr double sameMoment = 1e-4;

/// A row that lies less than this share of a step beyond the other side has nothing to meet at that rate.
constexpr double wholeStep = 0.99;

const Column* clockOf(const Recording& recording) {
    return recording.findColumn(recording.camera().info().clock);
}

/// What the clock read on row 0.
double startOf(const Recording& recording) {
    const Column* clock = clockOf(recording);
    const Timebase timebase(recording);
    for (FrameIndex row = 0; clock != nullptr && row < clock->size(); ++row) {
        if (!clock->isGap(row) && std::isfinite((*clock)[row].number()))
            return (*clock)[row].number() * recording.camera().info().secondsPerTick -
                   timebase.secondsAt(row);
    }
    return 0;
}

/// Whether a moment at which `clock` has no row is one that it should have had.
bool isMissedBy(const SharedClock& clock, double seconds) {
    const double outside =
        std::max(clock.secondsAt(0) - seconds, seconds - clock.secondsAt(clock.size() - 1));
    return outside <= 0 || outside >= clock.usualStep() * wholeStep;
}

/// `row` of B, which is the sparser, counts as the nearest row of A that is still free.
MomentPair pairAtNearestRow(FrameIndex row, RowPlace inA, std::span<const MomentPair> earlier) {
    const FrameIndex nearest = inA.row + (inA.fraction > 0.5 ? 1 : 0);
    return {std::max(nearest, earlier.empty() ? 0 : earlier.back().shownAt + 1), inA, {row}};
}

bool haveSameRate(double stepA, double stepB) {
    return std::abs(stepA - stepB) < 0.02 * stepA;
}

} // namespace

double roundingOf(const Column& column) {
    constexpr int fewestDecimals = 2;
    const std::span<const Notation> notations = column.notations();
    const Notation finest = notations.empty() ? Notation::None : std::ranges::max(notations);
    return hasDecimals(finest) ? 0.5 * std::pow(10, -std::max(decimalsOf(finest), fewestDecimals)) : 0;
}

bool pairsByTime(const Recording& a, const Recording& b, const CompareOptions& options) {
    if (options.by == PairBy::Time) {
        if (options.offset)
            throw Error("an offset counts frames, so it cannot be given when they are paired by time");
        for (const auto& [side, label] : {std::pair(&a, "A"), {&b, "B"}}) {
            if (!Timebase(*side).isKnown())
                throw Error(std::string(label) + " has no clock, so they cannot be paired by time; name its "
                                                 "column in a map, or add a line such as '# rate: 30'");
        }
        return true;
    }
    const auto tellsTime = [&](const Recording& side) {
        const Column* clock = clockOf(side);
        const ToleranceRule* rule = clock != nullptr ? findRule(options.rules, clock->name()) : nullptr;
        return side.rig == nullptr && !side.takes && (rule == nullptr || !rule->tolerance.ignored) &&
               Timebase(side).isKnown();
    };
    if (options.by || options.offset || (a.source.hasFrameNumbers && b.source.hasFrameNumbers) ||
        !tellsTime(a) || !tellsTime(b))
        return false;
    // An offset in rows is worth looking for only if a row takes as long in both.
    return !options.findOffset || !haveSameRate(Timebase(a).rate(), Timebase(b).rate());
}

SharedClock::SharedClock(const Recording& recording, double start)
    : m_timebase(recording), m_size(recording.frameCount), m_start(start) {
    if (const Column* clock = clockOf(recording)) {
        const double unit = recording.camera().info().secondsPerTick;
        const double latest = std::abs((*clock)[m_size - 1].number());
        const double held = latest * (clock->type() == ValueType::Float ? 0x1p-24 : 0x1p-52);
        m_rounding =
            (isReal(clock->type()) ? roundingOf(*clock) + (std::isfinite(held) ? held : 0) : 0.5) * unit;
        m_rounding = std::min(m_rounding, usualStep() / 2);
    }
}

std::optional<RowPlace> SharedClock::placeOf(double seconds, double longestStep, FrameIndex& hint) const {
    const double nearly = sameMoment * usualStep();
    while (hint + 1 < m_size && secondsAt(hint + 1) <= seconds + nearly)
        ++hint;
    const double past = seconds - secondsAt(hint);
    if (std::abs(past) <= nearly)
        return RowPlace{hint};
    const double step = secondsAt(hint + 1) - secondsAt(hint);
    return past < 0 || hint + 1 == m_size || step > longestStep ? std::nullopt
                                                                : std::optional(RowPlace{hint, past / step});
}

ClockPair clocksOf(const Recording& a, const Recording& b, bool linesUpStarts) {
    ClockPair clocks{{a, 0}, {b, startOf(b) - startOf(a)}};
    const bool overlap = clocks.b.secondsAt(0) < clocks.a.secondsAt(a.frameCount - 1) &&
                         clocks.b.secondsAt(b.frameCount - 1) > 0;
    if (clocks.b.secondsAt(0) == 0 ||
        (overlap && !linesUpStarts && clockOf(a) != nullptr && clockOf(b) != nullptr))
        return clocks;
    return {clocks.a, {b, 0}, true};
}

std::optional<std::vector<FrameIndex>> rowsAtSameTimes(const ClockPair& clocks) {
    const auto& [a, b, areStartsLinedUp] = clocks;
    std::vector<FrameIndex> rows(a.size(), Column::noRow);
    FrameIndex inBoth = 0;
    FrameIndex inOne = 0;
    const double nearly = sameMoment * a.usualStep();
    for (FrameIndex row = 0, other = 0; row < a.size() && other < b.size();) {
        const double ahead = b.secondsAt(other) - a.secondsAt(row);
        if (std::abs(ahead) <= nearly) {
            rows[row++] = other++;
            ++inBoth;
        } else {
            inOne += row > 0 && other > 0 ? 1 : 0;
            ++(ahead > 0 ? row : other);
        }
    }
    // At half the rate every other moment is shared, and a lost row or a wrong time must not look like that.
    const bool areAlike = inBoth > 0 && inOne <= std::max(std::min(2, inBoth - 2), inBoth / 4);
    return areAlike ? std::optional(std::move(rows)) : std::nullopt;
}

std::vector<MomentPair> pairMoments(const Recording& a, const Recording& b, const ClockPair& clocks,
                                    std::vector<Omission>& omissions) {
    const bool isASparser = clocks.a.usualStep() >= clocks.b.usualStep() * 0.98;
    const SharedClock& sparse = isASparser ? clocks.a : clocks.b;
    const SharedClock& dense = isASparser ? clocks.b : clocks.a;
    const double reach = 1.5 * sparse.usualStep();
    const double longestStep = std::max(4 * dense.usualStep(), reach);
    Omission lostToDense{Omission::Kind::Frames, isASparser ? CompareSide::B : CompareSide::A};
    Omission lostToSparse{Omission::Kind::Frames, isASparser ? CompareSide::A : CompareSide::B};
    const auto note = [&](Omission& omission, FrameIndex row) {
        const Recording& other = omission.lackingSide == CompareSide::A ? b : a;
        extendRanges(omission.ranges, other.numberOf(row), other.frameStep);
    };

    std::vector<MomentPair> pairs;
    FrameIndex hint = 0;
    for (FrameIndex row = 0; row < sparse.size(); ++row) {
        const double seconds = sparse.secondsAt(row);
        const std::optional<RowPlace> place = dense.placeOf(seconds, longestStep, hint);
        MomentPair pair{a.frameCount, {}, {}};
        if (place)
            pair = isASparser ? MomentPair{row, {row}, *place} : pairAtNearestRow(row, *place, pairs);
        if (pair.shownAt < a.frameCount)
            pairs.push_back(pair);
        else if (isMissedBy(dense, seconds))
            note(lostToDense, row);
    }
    hint = 0;
    for (FrameIndex row = 0; row < dense.size(); ++row) {
        const double seconds = dense.secondsAt(row);
        if (!sparse.placeOf(seconds, 4 * sparse.usualStep(), hint) && isMissedBy(sparse, seconds))
            note(lostToSparse, row);
    }
    for (Omission* omission : {&lostToDense, &lostToSparse}) {
        if (!omission->ranges.empty())
            omissions.push_back(std::move(*omission));
    }
    return pairs;
}

} // namespace camscope
