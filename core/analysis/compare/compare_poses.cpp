#include "core/analysis/compare/compare_poses.h"

#include "camscope/base/error.h"
#include "core/analysis/compare/all_takes.h"
#include "core/analysis/compare/one_take.h"
#include "core/analysis/compare/pose_side.h"
#include "core/formats/take_choice.h"
#include "core/model/scene/geometry.h"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>
#include <utility>

namespace camscope {
namespace {

using Slacks = std::shared_ptr<std::vector<float>>;

/// What `side` has of a camera, in the form that it can share with `other`.
std::vector<CameraPart> partsOf(const CameraLayout& side, const CameraLayout& other) {
    using enum CameraPart;
    std::vector<CameraPart> parts{Eye};
    if (directionOf(side))
        parts.push_back(directionOf(side) == LookAt && directionOf(other) == LookAt ? LookAt : Forward);
    // A side that is taken as level is then held to the other's roll.
    if (directionOf(side) && (knowsRoll(side) || knowsRoll(other)))
        parts.push_back(Up);
    if (side.has(Subject))
        parts.push_back(Subject);
    if (side.has(Fov) || side.fov)
        parts.push_back(Fov);
    return parts;
}

bool isCoordinate(const Column& column) {
    const std::string_view name = column.name();
    return name.ends_with(".x") || name.ends_with(".y") || name.ends_with(".z");
}

class PoseComparer {
public:
    PoseComparer(const Recording& a, const Recording& b, const CompareOptions& options,
                 const std::optional<ClockPair>& clocks, const std::pair<CameraLayout, CameraLayout>& layouts)
        : m_a(a), m_b(b), m_options(options), m_clocks(clocks), m_sideA(a, layouts.first),
          m_sideB(b, layouts.second) {}

    Comparison compare() {
        if (m_clocks)
            m_moments = pairMoments(m_a, m_b, *m_clocks, m_omissions);
        else
            pairFrames();
        if (m_moments.empty())
            throw Error("they have no moment in common, so there is nothing to compare");
        place();
        Comparison result = m_clocks ? compareMoments(m_clocks->a, m_clocks->b) : compareFrames();
        for (const auto& [side, name] : {std::pair(&m_sideA, CompareSide::A), {&m_sideB, CompareSide::B}}) {
            if (awaitsConvention(side->layout()))
                m_omissions.insert(m_omissions.begin(), {Omission::Kind::Convention, name});
        }
        result.omissions.insert(result.omissions.begin(), m_omissions.begin(), m_omissions.end());
        result.isComplete = result.omissions.empty() || m_options.overlap;
        result.comparesPoses = true;
        result.preparation = describe();
        if (m_options.placesB && m_clocks)
            result.placedB = std::make_shared<const Recording>(resampledB());
        else if (m_options.placesB)
            result.placedB = result.b;
        return result;
    }

private:
    CameraLayout sharedLayout() const {
        const Orientation axes = m_sideA.layout().orientation();
        return {.up = axes.up, .handedness = axes.handedness};
    }

    /// The side's columns that are not its camera's, and that mean the same in the other's world.
    std::vector<Column> otherColumns(const Recording& recording, const CameraLayout& layout) {
        const bool isMoved =
            m_options.align || m_placement.scale != 1 || m_placement.rotation != Placement().rotation;
        std::vector<Column> others;
        for (const std::vector<Column>* list : {&recording.columns, &recording.notes}) {
            for (const Column& column : *list) {
                const auto isPart = [&](const auto& entry) {
                    return entry.first < CameraPart::Aspect &&
                           std::ranges::count(entry.second, column.name()) > 0;
                };
                if (std::ranges::any_of(layout.columns, isPart))
                    continue;
                if (!m_clocks && !(isMoved && isCoordinate(column)))
                    others.push_back(column);
                else if (column.name() != recording.camera().info().clock &&
                         std::ranges::count(m_leftOut, column.name()) == 0)
                    m_leftOut.push_back(column.name());
            }
        }
        return others;
    }

    /// A side on its own rows.
    Recording posesOf(const Recording& recording, PoseSide& side, const PoseSide& other,
                      const Placement& placement) {
        PoseRows rows(partsOf(side.layout(), other.layout()), recording.frameCount);
        for (FrameIndex row = 0; row < recording.frameCount; ++row) {
            if (const SampledPose sampled = side.at({row}); !sampled.isGap)
                rows.put(row, placement.poseOf(sampled.pose),
                         [&](CameraPart part) { return side.lacks(part, {row}); });
        }
        return std::move(rows).finish(recording, sharedLayout(), otherColumns(recording, side.layout()));
    }

    void pairFrames() {
        const Placement byAxes = placementByAxes(m_sideA.layout(), m_sideB.layout(), {});
        const Comparison aligned =
            alignTake(posesOf(m_a, m_sideA, m_sideB, {}), posesOf(m_b, m_sideB, m_sideA, byAxes), m_options);
        for (FrameIndex row = aligned.shared.first; row <= aligned.shared.last; ++row)
            m_moments.push_back({row, {row}, {row + aligned.rowOffset}});
        m_alignment = aligned.alignment;
        m_offset = numberOffsetOf(aligned);
    }

    PosePair posesAt(const MomentPair& moment) {
        return {m_sideA.at(moment.a).pose, m_sideB.at(moment.b).pose};
    }

    void place() {
        constexpr std::size_t sampleCount = 256;
        std::vector<PosePair> samples;
        for (std::size_t i = 0; i < m_moments.size(); i += m_moments.size() / sampleCount + 1)
            samples.push_back(posesAt(m_moments[i]));
        m_placement = placementByAxes(m_sideA.layout(), m_sideB.layout(), samples);
        if (!m_options.align)
            return;
        PathFitter fitter(m_placement);
        for (const MomentPair& moment : m_moments)
            fitter.add(posesAt(moment));
        m_unfitted = std::exchange(m_placement, fitter.fit(*m_options.align));
        m_radius = fitter.radius();
    }

    /// Notes how far apart rounding and interpolation may have put the two on a row.
    void noteSlack(FrameIndex row, const SampledPose& a, const SampledPose& b) {
        const bool isRounded = m_clocks || m_options.align || m_placement.scale != 1;
        const PoseSlack inA = m_sideA.roundingAt(a.pose, isRounded);
        const PoseSlack inB = m_sideB.roundingAt(b.pose, isRounded);
        // A fit mixes the axes, and is itself only as good as the digits.
        const double mixing = m_options.align ? 2 * std::numbers::sqrt3 : 1;
        const double place =
            mixing * (inA.place + a.slack.place + (inB.place + b.slack.place) * m_placement.scale);
        const double fitError = m_options.align ? std::min(m_radius > 0 ? place / m_radius : 0, 0.01) : 0;
        const double reach = isFinite(a.pose.lookAt) ? lengthOf(a.pose.lookAt - a.pose.eye) : 0;
        (*m_placeSlack)[row] = static_cast<float>(place + fitError * reach);
        (*m_directionSlack)[row] = static_cast<float>(inA.direction + a.slack.direction + inB.direction +
                                                      b.slack.direction + fitError);
        (*m_fovSlack)[row] = static_cast<float>(inA.fov + a.slack.fov + inB.fov + b.slack.fov);
    }

    Comparison compareRows(const Recording& a, const Recording& b, const CompareOptions& options) {
        Comparison result = compareTake(a, b, options, [&](ColumnPair& pair) {
            const std::string_view name = pair.a.name();
            if (findColumn(a.columns, name) == nullptr)
                return;
            const bool isDirection = name.starts_with("forward.") || name.starts_with("up.");
            pair.slack = name == "fov" ? m_fovSlack : isDirection ? m_directionSlack : m_placeSlack;
            pair.takesTolerance = true;
        });
        std::ranges::copy(m_leftOut, std::back_inserter(result.ignored));
        return result;
    }

    Comparison compareFrames() {
        for (const MomentPair& moment : m_moments)
            noteSlack(moment.shownAt, m_sideA.at(moment.a), m_sideB.at(moment.b));
        CompareOptions options = m_options;
        if (std::exchange(options.findOffset, false))
            options.offset = m_offset;
        Comparison result = compareRows(posesOf(m_a, m_sideA, m_sideB, {}),
                                        posesOf(m_b, m_sideB, m_sideA, m_placement), options);
        result.alignment = m_alignment;
        return result;
    }

    Recording onFramesOfA(PoseRows rows) const {
        Recording like = m_a;
        like.source = m_b.source;
        like.source.lanes.clear();
        return std::move(rows).finish(like, sharedLayout());
    }

    Comparison compareMoments(const SharedClock& clockA, const SharedClock& clockB) {
        const double timeError = clockA.rounding() + clockB.rounding();
        PoseRows rowsA(partsOf(m_sideA.layout(), m_sideB.layout()), m_a.frameCount);
        PoseRows rowsB(partsOf(m_sideB.layout(), m_sideA.layout()), m_a.frameCount);
        const double errorInB = timeError / clockB.usualStep();
        for (const MomentPair& moment : m_moments) {
            const SampledPose a = m_sideA.at(moment.a);
            const SampledPose b = m_sideB.at(moment.b, errorInB);
            if (!a.isGap)
                rowsA.put(moment.shownAt, a.pose,
                          [&](CameraPart part) { return m_sideA.lacks(part, moment.a); });
            if (!b.isGap)
                rowsB.put(moment.shownAt, m_placement.poseOf(b.pose),
                          [&](CameraPart part) { return m_sideB.lacks(part, moment.b); });
            noteSlack(moment.shownAt, a, b);
        }
        otherColumns(m_a, m_sideA.layout());
        otherColumns(m_b, m_sideB.layout());
        Comparison result = compareRows(std::move(rowsA).finish(m_a, sharedLayout()),
                                        onFramesOfA(std::move(rowsB)), {.rules = m_options.rules});
        result.alignment = Alignment::ByTime;
        return result;
    }

    Recording resampledB() {
        PoseRows rows(partsOf(m_sideB.layout(), m_sideB.layout()), m_a.frameCount);
        FrameIndex hint = 0;
        for (FrameIndex row = 0; m_clocks && row < m_a.frameCount; ++row) {
            const std::optional<RowPlace> place =
                m_clocks->b.placeOf(m_clocks->a.secondsAt(row), HUGE_VAL, hint);
            if (const SampledPose b = place ? m_sideB.at(*place) : SampledPose(); !b.isGap)
                rows.put(row, m_placement.poseOf(b.pose), [](CameraPart /*part*/) { return false; });
        }
        return onFramesOfA(std::move(rows));
    }

    std::vector<std::string> describe() const {
        std::vector<std::string> sentences;
        if (m_clocks) {
            sentences.push_back(
                fmt::format("They are paired by time{}, at {:.4g} and {:.4g} frames a second: each row of "
                            "the sparser meets the other's interpolated pose.",
                            m_clocks->areStartsLinedUp ? " from their starts" : "",
                            1 / m_clocks->a.usualStep(), 1 / m_clocks->b.usualStep()));
        }
        const Placement& byAxes = m_unfitted.value_or(m_placement);
        if (byAxes.rotation != Placement().rotation || byAxes.scale != 1) {
            const auto axisOf = [](Point axis) { return nameOf(orientationOf({.up = axis}).up); };
            sentences.push_back(fmt::format(
                "B is put in A's axes and units: its x, y and z are A's {}, {} and {}{}.",
                axisOf(byAxes.rotation[0]), axisOf(byAxes.rotation[1]), axisOf(byAxes.rotation[2]),
                byAxes.scale != 1 ? fmt::format(", times {:.6g}", byAxes.scale) : ""));
        }
        if (m_unfitted) {
            double trace = 0;
            for (std::size_t axis = 0; axis < 3; ++axis)
                trace += dot(m_placement.rotation.at(axis), byAxes.rotation.at(axis));
            sentences.push_back(fmt::format(
                "B's path is fitted to A's: turned by {:.4g} degrees, scaled by {:.6g} and moved by {:.4g}.",
                std::acos(std::clamp((trace - 1) / 2, -1.0, 1.0)) * degreesPerRadian,
                m_placement.scale / byAxes.scale, lengthOf(m_placement.shift)));
        }
        if (sentences.empty())
            sentences.emplace_back("They log their cameras in different forms, so their poses are compared.");
        return sentences;
    }

    Slacks newSlacks() const { return std::make_shared<std::vector<float>>(m_a.frameCount); }

    const Recording& m_a;
    const Recording& m_b;
    const CompareOptions& m_options;
    const std::optional<ClockPair>& m_clocks;
    PoseSide m_sideA;
    PoseSide m_sideB;
    std::vector<MomentPair> m_moments;
    std::vector<Omission> m_omissions;
    std::vector<std::string> m_leftOut;
    Alignment m_alignment = Alignment::ByNumber;
    std::int64_t m_offset = 0;
    Placement m_placement;
    std::optional<Placement> m_unfitted;
    double m_radius = 0;
    Slacks m_placeSlack = newSlacks();
    Slacks m_directionSlack = newSlacks();
    Slacks m_fovSlack = newSlacks();
};

/// Notes each take of `side` that `other` lacks, and returns those that it has too.
std::vector<std::pair<TakeIndex, TakeIndex>> pairTakes(const Recording& side, const Recording& other,
                                                       CompareSide lacking,
                                                       std::vector<Omission>& omissions) {
    constexpr std::size_t maxTakes = 256;
    if (side.takes && side.takes->takeCount() > maxTakes)
        throw Error(fmt::format("poses are compared in at most {} takes; choose one with --take", maxTakes));
    std::vector<std::pair<TakeIndex, TakeIndex>> pairs;
    for (std::size_t camera = 0; camera < (side.takes ? side.takes->cameras().size() : 1); ++camera) {
        const Takes::Camera own = side.takes ? side.takes->cameras()[camera] : Takes::Camera{.takes = {{}}};
        for (std::size_t take = 0; take < own.takes.size(); ++take) {
            if (const std::optional<TakeIndex> counterpart = counterpartOf(side, {camera, take}, other)) {
                pairs.emplace_back(TakeIndex{camera, take}, *counterpart);
                continue;
            }
            const NumberRange rest{static_cast<std::int64_t>(take) + 1, std::ssize(own.takes)};
            omissions.push_back(
                {take == 0 ? Omission::Kind::Camera : Omission::Kind::Takes, lacking, {rest}, {}, own.name});
            break;
        }
    }
    return pairs;
}

} // namespace

Comparison comparePoses(const Recording& a, const Recording& b, const CompareOptions& options,
                        const std::optional<ClockPair>& clocks) {
    const auto layouts = layoutsToCompare(a, b);
    for (const auto& [layout, label] : {std::pair(&layouts.first, "A"), {&layouts.second, "B"}}) {
        if (!layout->has(CameraPart::Eye))
            throw Error(fmt::format(
                "{} has no eye, so it has no pose to interpolate or align; name its columns with --map",
                label));
    }
    return PoseComparer(a, b, options, clocks, layouts).compare();
}

Comparison compareEachTake(const Recording& a, const Recording& b, const CompareOptions& options,
                           CompareShown compareShown) {
    std::vector<Omission> omissions;
    const auto pairs = pairTakes(a, b, CompareSide::B, omissions);
    pairTakes(b, a, CompareSide::A, omissions);
    if (pairs.empty())
        throw Error("their cameras have no name in common, so there is nothing to compare");
    Comparison result;
    std::vector<TakeIndex> differing;
    std::int64_t matching = 0;
    for (const auto& [inA, inB] : pairs) {
        Comparison each = compareShown(withTake(a, inA), withTake(b, inB), options);
        matching += each.matchingCount;
        for (Omission& omission : each.omissions) {
            omission.take = pairs.size() > 1 ? inA.take + 1 : 0;
            omission.camera = a.takes ? a.takes->cameras()[inA.camera].name : "";
            omissions.push_back(std::move(omission));
        }
        if (each.first)
            differing.push_back(inA);
        if (!result.first) {
            result = std::move(each);
            // So that the report can say which take it is.
            for (const auto& [compared, whole, take] :
                 {std::tuple(&result.a, &a, inA), {&result.b, &b, inB}}) {
                Recording named = **compared;
                named.takes = whole->takes;
                named.take = take;
                *compared = std::make_shared<const Recording>(std::move(named));
            }
        }
    }
    result.takeCount = pairs.size();
    result.differingTakes = std::move(differing);
    result.matchingCount = matching;
    result.omissions = std::move(omissions);
    result.isComplete = result.omissions.empty() || options.overlap;
    return result;
}

} // namespace camscope
