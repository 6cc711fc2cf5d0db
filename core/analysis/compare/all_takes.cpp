#include "core/analysis/compare/all_takes.h"

#include "camscope/base/error.h"
#include "core/analysis/compare/omissions.h"
#include "core/analysis/compare/one_take.h"
#include "core/formats/take_choice.h"
#include "core/model/data/notation.h"

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

namespace camscope {
namespace {

using TakesPtr = std::shared_ptr<const Takes>;

/// A recording with one take has its frames for rows, less those that are all gaps.
TakesPtr takesOf(const Recording& recording) {
    if (recording.takes)
        return recording.takes;
    RowTable table{recording.columns, recording.notes, {}, recording.frameStep};
    std::vector<FrameIndex> rows;
    for (FrameIndex row = 0; row < recording.frameCount; ++row) {
        table.numbers.push_back(recording.numberOf(row));
        const bool isEnd = row == 0 || row == recording.frameCount - 1;
        if (isEnd ||
            std::ranges::any_of(table.columns, [&](const Column& column) { return !column.isGap(row); }))
            rows.push_back(row);
    }
    return std::make_shared<const Takes>(table.gathered(rows));
}

/// A file with one camera has no name for it, but may have the column in which the other file names its own.
std::vector<std::string> namesOf(const Recording& side, const Recording& other) {
    const std::vector<std::string> names = cameraNames(side);
    const std::vector<std::string> others = cameraNames(other);
    if (!names.empty() || others.empty())
        return names.empty() ? std::vector<std::string>(1) : names;
    const Column* column = side.findColumn(other.takes->table().cameraColumn);
    return {column != nullptr && !column->isGap(0) ? cellText(*column, 0) : others.front()};
}

/// For each camera of `a`, that of `b`.
std::vector<std::optional<std::size_t>> pairCameras(const Recording& a, const Recording& b) {
    const std::vector<std::string> namesA = namesOf(a, b);
    const std::vector<std::string> namesB = namesOf(b, a);
    if (namesA.size() == 1 && namesB.size() == 1)
        return {0};
    std::map<std::string_view, std::size_t> places;
    for (const std::string& name : namesB)
        places.emplace(name, places.size());
    std::vector<std::optional<std::size_t>> pairs;
    for (const std::string& name : namesA) {
        const auto found = places.find(name);
        pairs.push_back(found == places.end() ? std::nullopt : std::optional(found->second));
    }
    return pairs;
}

/// Which frame of B goes with which of A.
struct FramePairing {
    std::int64_t anchorA = 0;
    std::int64_t anchorB = 0;
    std::int64_t stepA = 1; ///< Both are 1 unless the counters' steps differ.
    std::int64_t stepB = 1;

    std::int64_t numberInB(std::int64_t number) const { return anchorB + (number - anchorA) / stepA * stepB; }
};

/// Two rows that are compared.
struct RowPair {
    FrameIndex a = 0;
    FrameIndex b = 0;
    TakeIndex take; ///< Of A.
};

class TakesComparer {
public:
    TakesComparer(const Recording& a, const Recording& b, const CompareOptions& options)
        : m_a(a), m_b(b), m_options(options), m_takesA(takesOf(a)), m_takesB(takesOf(b)),
          m_cameras(pairCameras(a, b)) {}

    Comparison compare() {
        align();
        pairRows();
        const Comparison rows = compareRows();
        const std::vector<TakeIndex> differing = differingTakes(rows);
        const TakeIndex shown =
            !differing.empty() ? differing.front() : m_pairs[rows.matching.back().last].take;

        const Recording a = withTake(m_a, shown);
        CompareOptions options = m_options;
        options.offset = m_pairing.numberInB(a.firstNumber) - a.firstNumber;
        options.findOffset = false;
        Comparison result = compareTake(a, withTake(m_b, takeInB(shown)), options);
        result.alignment = m_alignment;
        result.takeCount = m_takeCount;
        result.differingTakes = differing;
        result.matchingCount = rows.matchingCount;
        result.omissions = allOmissions(rows);
        result.isComplete = result.omissions.empty() || options.overlap;
        return result;
    }

private:
    /// By what it lacks in which take of A, so that each is listed once.
    using OmissionKey = std::tuple<std::size_t, std::size_t, Omission::Kind, CompareSide>;

    TakeIndex takeInB(TakeIndex take) const { return {m_cameras[take.camera].value_or(0), take.take}; }
    const Takes& takesOn(CompareSide side) const { return side == CompareSide::A ? *m_takesA : *m_takesB; }
    static CompareSide otherThan(CompareSide side) {
        return side == CompareSide::A ? CompareSide::B : CompareSide::A;
    }

    /// All takes and cameras count by one clock, so the first pair's offset serves them all.
    void align() {
        const auto paired =
            std::ranges::find_if(m_cameras, [](const auto& each) { return each.has_value(); });
        if (paired == m_cameras.end())
            throw Error("their cameras have no name in common, so there is nothing to compare");
        const TakeIndex first{static_cast<std::size_t>(paired - m_cameras.begin()), 0};
        m_pairing = {0, m_options.offset.value_or(0)};
        m_alignment = Alignment::Given;
        if (m_options.offset && m_a.frameStep == m_b.frameStep)
            return;
        const Comparison aligned = alignTake(withTake(m_a, first), withTake(m_b, takeInB(first)), m_options);
        m_alignment = aligned.alignment;
        m_pairing = {aligned.a->firstNumber, aligned.b->numberOf(aligned.rowOffset)};
        if (m_a.frameStep != m_b.frameStep) {
            m_pairing.stepA = m_a.frameStep;
            m_pairing.stepB = m_b.frameStep;
        }
    }

    Omission& omissionIn(TakeIndex take, Omission::Kind kind, CompareSide lacking) {
        const Takes::Camera& camera = m_takesA->cameras()[take.camera];
        const bool hasSeveral =
            camera.takes.size() > 1 || m_takesB->cameras()[takeInB(take).camera].takes.size() > 1;
        const Omission empty{kind,        lacking,
                             {},          {},
                             camera.name, hasSeveral && kind != Omission::Kind::Takes ? take.take + 1 : 0};
        return m_omissions.try_emplace({take.camera, take.take, kind, lacking}, empty).first->second;
    }

    void noteLacking(TakeIndex take, Omission::Kind kind, CompareSide lacking, FrameIndex otherRow) {
        const RowTable& table = takesOn(otherThan(lacking)).table();
        extendRanges(omissionIn(take, kind, lacking).ranges, table.numbers[otherRow], table.frameStep);
    }

    void pairRows() {
        std::vector<bool> isPairedInB(m_takesB->cameras().size());
        for (std::size_t camera = 0; camera < m_cameras.size(); ++camera) {
            const std::optional<std::size_t> other = m_cameras[camera];
            if (!other) {
                m_lostCameras.push_back(
                    {Omission::Kind::Camera, CompareSide::B, {}, {}, m_takesA->cameras()[camera].name});
                continue;
            }
            isPairedInB[*other] = true;
            const std::size_t countA = m_takesA->cameras()[camera].takes.size();
            const std::size_t countB = m_takesB->cameras()[*other].takes.size();
            const auto [fewer, more] = std::minmax(countA, countB);
            for (std::size_t take = 0; take < fewer; ++take, ++m_takeCount)
                pairRowsOf({camera, take});
            if (fewer < more) {
                omissionIn({camera, fewer}, Omission::Kind::Takes,
                           countA < countB ? CompareSide::A : CompareSide::B)
                    .ranges = {{static_cast<std::int64_t>(fewer) + 1, static_cast<std::int64_t>(more)}};
            }
        }
        for (std::size_t camera = 0; camera < isPairedInB.size(); ++camera) {
            if (!isPairedInB[camera])
                m_lostCameras.push_back(
                    {Omission::Kind::Camera, CompareSide::A, {}, {}, m_takesB->cameras()[camera].name});
        }
        if (m_pairs.empty())
            throw Error("their takes have no frame in common, so there is nothing to compare");
    }

    void pairRowsOf(TakeIndex take) {
        const TakeIndex other = takeInB(take);
        std::span<const FrameIndex> rowsA = m_takesA->cameras()[take.camera].ownRows(take.take);
        std::span<const FrameIndex> rowsB = m_takesB->cameras()[other.camera].ownRows(other.take);
        const bool excusesStart = m_options.offset || m_options.findOffset;
        const std::int64_t start = excusesStart ? std::max(m_pairing.numberInB((*m_takesA)[take].firstNumber),
                                                           (*m_takesB)[other].firstNumber)
                                                : INT64_MIN;
        while (!rowsA.empty() || !rowsB.empty()) {
            const std::int64_t inA =
                rowsA.empty() ? INT64_MAX : m_pairing.numberInB(m_takesA->table().numbers[rowsA.front()]);
            const std::int64_t inB = rowsB.empty() ? INT64_MAX : m_takesB->table().numbers[rowsB.front()];
            if (inA == inB) {
                m_pairs.push_back({rowsA.front(), rowsB.front(), take});
                noteSkippedFrames(m_pairs.back());
            } else if (std::min(inA, inB) >= start) {
                noteLacking(take, Omission::Kind::Frames, inA < inB ? CompareSide::B : CompareSide::A,
                            inA < inB ? rowsA.front() : rowsB.front());
            }
            rowsA = rowsA.subspan(inA <= inB ? 1 : 0);
            rowsB = rowsB.subspan(inB <= inA ? 1 : 0);
        }
    }

    /// A rig's run has a camera on the frames between its rows too.
    void noteSkippedFrames(const RowPair& pair) {
        if (m_a.playsBack() == m_b.playsBack())
            return;
        const CompareSide lacking = m_a.playsBack() ? CompareSide::A : CompareSide::B;
        const Takes& run = takesOn(otherThan(lacking));
        const FrameIndex row = lacking == CompareSide::A ? pair.b : pair.a;
        if (run.previous(row) == Column::noRow)
            return;
        const RowTable& table = run.table();
        const NumberRange skipped{table.numbers[run.previous(row)] + table.frameStep,
                                  table.numbers[row] - table.frameStep};
        if (skipped.first <= skipped.last)
            omissionIn(pair.take, Omission::Kind::Frames, lacking).ranges.push_back(skipped);
    }

    /// The paired rows of all takes, as the frames of one.
    Comparison compareRows() const {
        const auto flatten = [&](Recording side, const Takes& takes, FrameIndex RowPair::*member) {
            std::vector<FrameIndex> rows(m_pairs.size());
            std::ranges::transform(m_pairs, rows.begin(), member);
            RowTable table = takes.table().gathered(rows);
            side.columns = std::move(table.columns);
            side.notes = std::move(table.notes);
            side.frameCount = static_cast<FrameIndex>(rows.size());
            side.firstNumber = 0;
            side.frameStep = 1;
            side.source.lanes.clear();
            return side;
        };
        return compareTake(flatten(m_a, *m_takesA, &RowPair::a), flatten(m_b, *m_takesB, &RowPair::b),
                           {.rules = m_options.rules});
    }

    /// By take, and of the cameras in one take the one that differs soonest first.
    std::vector<TakeIndex> differingTakes(const Comparison& rows) const {
        std::set<std::tuple<std::size_t, std::int64_t, std::size_t>> found;
        std::optional<TakeIndex> last;
        for (const FrameRange range : rows.differing) {
            for (const RowPair& pair :
                 std::span(m_pairs).subspan(range.first, range.last - range.first + 1)) {
                if (std::exchange(last, pair.take) != pair.take)
                    found.emplace(pair.take.take, m_takesA->table().numbers[pair.a], pair.take.camera);
            }
        }
        std::vector<TakeIndex> takes;
        takes.reserve(found.size());
        for (const auto& [take, number, camera] : found)
            takes.push_back({camera, take});
        return takes;
    }

    std::vector<Omission> allOmissions(const Comparison& rows) {
        std::vector<Omission> all = std::move(m_lostCameras);
        for (const Omission& flat : rows.omissions) {
            if (flat.kind == Omission::Kind::Columns)
                all.push_back(flat);
            for (const NumberRange range : flat.ranges) {
                for (const RowPair& pair :
                     std::span(m_pairs).subspan(range.first, range.last - range.first + 1)) {
                    noteLacking(pair.take, flat.kind, flat.lackingSide,
                                flat.lackingSide == CompareSide::A ? pair.b : pair.a);
                    // The names are those of all takes together, so they are given once.
                    if (&pair == &m_pairs[flat.ranges.front().first])
                        omissionIn(pair.take, flat.kind, flat.lackingSide).columns = flat.columns;
                }
            }
        }
        for (auto& [key, omission] : m_omissions) {
            std::ranges::sort(omission.ranges, {}, &NumberRange::first);
            all.push_back(std::move(omission));
        }
        return all;
    }

    const Recording& m_a;
    const Recording& m_b;
    const CompareOptions& m_options;
    TakesPtr m_takesA;
    TakesPtr m_takesB;
    std::vector<std::optional<std::size_t>> m_cameras;
    FramePairing m_pairing;
    Alignment m_alignment = Alignment::ByNumber;
    std::vector<RowPair> m_pairs;
    std::size_t m_takeCount = 0;
    std::vector<Omission> m_lostCameras;
    std::map<OmissionKey, Omission> m_omissions;
};

} // namespace

Comparison compareAllTakes(const Recording& a, const Recording& b, const CompareOptions& options) {
    return TakesComparer(a, b, options).compare();
}

std::optional<TakeIndex> counterpartOf(const Recording& a, TakeIndex take, const Recording& b) {
    const std::optional<std::size_t> camera = pairCameras(a, b).at(take.camera);
    const bool hasTake = camera && take.take < (b.takes ? b.takes->cameras()[*camera].takes.size() : 1);
    return hasTake ? std::optional(TakeIndex{*camera, take.take}) : std::nullopt;
}

} // namespace camscope
