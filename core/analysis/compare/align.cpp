#include "core/analysis/compare/align.h"

#include "core/analysis/compare/cell_match.h"

#include <array>
#include <cmath>
#include <set>
#include <tuple>

namespace camscope {
namespace {

constexpr std::size_t maxSignals = 12;
constexpr FrameIndex blockRows = 128;
constexpr FrameIndex scoredRows = 1024;

/// Fewer moving rows than this may agree by chance.
constexpr FrameIndex convincingLead = 4;

/// A column that moves on both sides, and so tells one frame from another.
struct Signal {
    const ColumnPair* pair = nullptr;
    std::int64_t changes = 0;
    double step = 1;   ///< Its usual change from one row to the next.
    double origin = 0; ///< Samples are floats, which far from it could not tell rows apart.
};

using Side = Column ColumnPair::*;

bool movesAt(const Column& column, FrameIndex row) {
    return row > 0 && column[row] != column[row - 1];
}

std::int64_t countChanges(const Column& column) {
    std::int64_t changes = 0;
    for (FrameIndex row = 1; column.type() != ValueType::Text && row < column.size(); ++row)
        changes += column[row].wideBits() != column[row - 1].wideBits() ? 1 : 0;
    return changes;
}

/// A median, so that a spike does not count.
double usualStep(const Column& column) {
    std::vector<double> steps;
    for (FrameIndex row = 1; row < column.size() && std::ssize(steps) < scoredRows; ++row) {
        const double step = std::abs(column[row].number() - column[row - 1].number());
        if (step > 0 && std::isfinite(step))
            steps.push_back(step);
    }
    if (steps.empty())
        return 1;
    const auto middle = steps.begin() + std::ssize(steps) / 2;
    std::ranges::nth_element(steps, middle);
    return *middle;
}

/// The busiest columns. Inputs get half of the places, since they still agree once the cameras have diverged.
std::vector<Signal> chooseSignals(std::span<const ColumnPair> columns) {
    std::vector<Signal> signals;
    for (const ColumnPair& pair : columns) {
        if (const std::int64_t changes = std::min(countChanges(pair.a), countChanges(pair.b)); changes > 0)
            signals.push_back({&pair, changes});
    }
    std::ranges::sort(signals, {}, [](const Signal& s) { return std::pair(-s.changes, s.pair); });

    std::vector<Signal> chosen;
    std::array<std::size_t, 2> taken{};
    for (Signal signal : signals) {
        if (taken[signal.pair->a.isInput() ? 1 : 0]++ < maxSignals / 2) {
            signal.step = usualStep(signal.pair->a);
            const double middle = signal.pair->a[signal.pair->a.size() / 2].number();
            signal.origin = std::isfinite(middle) ? middle : 0;
            chosen.push_back(signal);
        }
    }
    return chosen;
}

/// Rows on which `side` moves: many near the start, before the sides have diverged, and some all along.
std::set<FrameIndex> chooseAnchors(std::span<const Signal> signals, Side side) {
    std::vector<FrameIndex> moving;
    for (FrameIndex row = 1; row < (signals.front().pair->*side).size(); ++row) {
        if (std::ranges::any_of(signals, [&](const Signal& s) { return movesAt(s.pair->*side, row); }))
            moving.push_back(row);
    }
    std::set<FrameIndex> anchors{0};
    for (std::size_t count = 1; count <= moving.size(); count *= 2)
        anchors.insert(moving[count - 1]);
    constexpr std::size_t parts = 8;
    for (std::size_t part = 1; part <= parts; ++part)
        anchors.insert(moving[(moving.size() - 1) * part / parts]);
    return anchors;
}

/// NaN, which is near to nothing, for a gap or a row past the end.
float sampleOf(const Signal& signal, Side side, FrameIndex row) {
    const Column& column = signal.pair->*side;
    return row >= column.size() || column.isGap(row)
               ? NAN
               : static_cast<float>(column[row].number() - signal.origin);
}

using RowBlock = std::array<float, blockRows>;

/// From `row` of `side` to each row of a block. No one signal can add more than 1, and so outvote the rest.
RowBlock distancesFrom(std::span<const Signal> signals, Side side, FrameIndex row,
                       std::span<const RowBlock> samples) {
    RowBlock distances{};
    for (std::size_t s = 0; s < signals.size(); ++s) {
        const float wanted = sampleOf(signals[s], side, row);
        const auto scale = static_cast<float>(std::min(0.25 / signals[s].step, 1e30));
        for (std::size_t i = 0; i < distances.size(); ++i)
            distances[i] += std::min(1.0F, std::abs(samples[s][i] - wanted) * scale);
    }
    return distances;
}

/// For each anchor of `from`, how many rows later the most similar row of `to` is.
std::set<FrameIndex> nearestShifts(std::span<const Signal> signals, Side from, Side to,
                                   FrameIndex preferred) {
    struct Search {
        FrameIndex anchor = 0;
        float distance = INFINITY;
        FrameIndex shift = 0;
    };
    std::vector<Search> searches;
    for (const FrameIndex anchor : chooseAnchors(signals, from))
        searches.push_back({anchor});

    const FrameIndex rows = (signals.front().pair->*to).size();
    std::vector<RowBlock> samples(signals.size());
    for (FrameIndex start = 0; start < rows; start += blockRows) {
        for (std::size_t s = 0; s < signals.size(); ++s) {
            for (FrameIndex i = 0; i < blockRows; ++i)
                samples[s][i] = sampleOf(signals[s], to, start + i);
        }
        for (Search& search : searches) {
            const RowBlock distances = distancesFrom(signals, from, search.anchor, samples);
            for (FrameIndex i = 0; i < std::min(blockRows, rows - start); ++i) {
                const FrameIndex shift = start + i - search.anchor;
                if (distances[i] < search.distance ||
                    (distances[i] == search.distance &&
                     std::abs(shift - preferred) < std::abs(search.shift - preferred)))
                    search = {search.anchor, distances[i], shift};
            }
        }
    }

    std::set<FrameIndex> shifts;
    for (const Search& search : searches)
        shifts.insert(search.shift);
    return shifts;
}

/// How many moving rows agree before the first row that does not.
FrameIndex leadAt(std::span<const Signal> signals, FrameRange rows, FrameIndex offset) {
    FrameIndex lead = 0;
    for (FrameIndex row = rows.first; row <= rows.last; ++row) {
        bool moves = false;
        for (const Signal& signal : signals) {
            const Column& a = signal.pair->a;
            const Column& b = signal.pair->b;
            if (a.isGap(row) || b.isGap(row + offset))
                continue;
            // A port's rounding is no divergence, and a wide tolerance would let the next offset agree too.
            if (a[row] != b[row + offset] && errorBetween(a[row], b[row + offset]) > signal.step / 64)
                return lead;
            moves = moves || movesAt(a, row);
        }
        lead += moves ? 1 : 0;
    }
    return lead;
}

/// About how many moving cells agree. Past the first rows it is worked out from a sample.
double agreementAt(std::span<const Signal> signals, FrameRange rows, FrameIndex offset) {
    double agreement = 0;
    for (FrameIndex row = rows.first; row <= rows.last;) {
        const FrameIndex stride =
            row - rows.first < scoredRows ? 1 : 1 + (rows.last - rows.first) / scoredRows;
        for (const Signal& signal : signals) {
            const Column& a = signal.pair->a;
            const Column& b = signal.pair->b;
            if (movesAt(a, row) && movesAt(b, row + offset))
                agreement += stride * std::max(0.0, 1 - errorBetween(a[row], b[row + offset]) / signal.step);
        }
        row += stride;
    }
    return agreement;
}

/// Whether any signal moves on that row of A, and whether all of them match there.
std::pair<bool, bool> movesAndMatches(std::span<const Signal> signals, FrameIndex row, FrameIndex offset) {
    const auto matches = [&](const Signal& signal) {
        const ColumnPair& pair = *signal.pair;
        return pair.a.isGap(row) || pair.b.isGap(row + offset) || cellsMatch(pair, row, row + offset);
    };
    return {std::ranges::any_of(signals, [&](const Signal& signal) { return movesAt(signal.pair->a, row); }),
            std::ranges::all_of(signals, matches)};
}

/// Whether most of the moving rows match, going by a sample.
bool isGoodOffset(std::span<const Signal> signals, FrameRange rows, FrameIndex offset) {
    FrameIndex lead = 0;
    for (FrameIndex row = rows.first; row <= rows.last; row += 1 + (rows.last - rows.first) / scoredRows) {
        if (const auto [moves, matches] = movesAndMatches(signals, row, offset); moves)
            lead += matches ? 1 : -1;
    }
    return lead >= convincingLead;
}

/// On a path that loops, an offset of one lap agrees as well as the true one, but leaves out a lap. It hides
/// a difference if, among the rows that it leaves out, `rival` finds one. Unless the rival is the preferred
/// offset, it must also find rows there that match, or they may be a lead-in that the other side never had.
bool hidesDifference(std::span<const ColumnPair> columns, std::span<const Signal> signals, FrameIndex offset,
                     FrameIndex rival, bool isPreferred) {
    const FrameIndex countA = columns.front().a.size();
    const FrameIndex countB = columns.front().b.size();
    const auto own = sharedRows(countA, countB, offset);
    const auto rows = sharedRows(countA, countB, rival);
    if (!own || !rows || 2 * (rows->last - rows->first) < own->last - own->first ||
        !isGoodOffset(signals, *rows, rival))
        return false;
    bool differs = false;
    FrameIndex matching = isPreferred ? convincingLead : 0;
    for (FrameIndex row = rows->first; row <= rows->last && (!differs || matching < convincingLead); ++row) {
        if (own->contains(row) && own->contains(row + rival - offset))
            continue;
        const bool differsHere = std::ranges::any_of(columns, [&](const ColumnPair& pair) {
            return !pair.a.isGap(row) && !pair.b.isGap(row + rival) && !cellsMatch(pair, row, row + rival);
        });
        differs = differs || differsHere;
        matching += !differsHere && movesAndMatches(signals, row, rival).first ? 1 : 0;
    }
    return differs && matching >= convincingLead;
}

} // namespace

std::optional<FrameIndex> findRowOffset(std::span<const ColumnPair> columns, FrameIndex preferred) {
    const std::vector<Signal> signals = chooseSignals(columns);
    if (signals.empty())
        return std::nullopt;

    std::set<FrameIndex> candidates = nearestShifts(signals, &ColumnPair::a, &ColumnPair::b, preferred);
    for (const FrameIndex shift : nearestShifts(signals, &ColumnPair::b, &ColumnPair::a, -preferred))
        candidates.insert(-shift);
    candidates.insert(preferred);

    std::optional<FrameIndex> best;
    std::tuple<FrameIndex, double, FrameIndex> bestScore{0, 0, 0};
    for (const FrameIndex offset : candidates) {
        const auto rows = sharedRows(columns.front().a.size(), columns.front().b.size(), offset);
        if (!rows)
            continue;
        const FrameIndex lead = leadAt(signals, *rows, offset);
        const std::tuple score{lead >= convincingLead ? lead : 0, agreementAt(signals, *rows, offset),
                               -std::abs(offset - preferred)};
        if (score > bestScore) {
            best = offset;
            bestScore = score;
        }
    }
    if (!best)
        return std::nullopt;

    std::vector<FrameIndex> rivals(candidates.begin(), candidates.end());
    std::ranges::stable_sort(rivals, {}, [&](FrameIndex offset) { return std::abs(offset - preferred); });
    const auto honest = std::ranges::find_if(rivals, [&](FrameIndex rival) {
        return rival != *best && hidesDifference(columns, signals, *best, rival, rival == preferred);
    });
    return honest != rivals.end() ? *honest : *best;
}

} // namespace camscope
