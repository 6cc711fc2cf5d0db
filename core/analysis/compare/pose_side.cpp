#include "core/analysis/compare/pose_side.h"

#include "core/model/camera/logged_camera.h"
#include "core/model/scene/geometry.h"

#include <algorithm>
#include <numbers>
#include <utility>

namespace camscope {
namespace {

/// Of the finest of a part's columns, in their own unit.
double partRounding(const Recording& recording, const CameraLayout& layout, CameraPart part) {
    double rounding = 0;
    for (std::size_t i = 0; layout.has(part) && i < infoOf(part).width; ++i) {
        const Column& column = *recording.findColumn(layout.columns.at(part)[i]);
        // A column that is always 0 or 1 may be printed short, whatever its neighbours have.
        if (const double own = roundingOf(column); own > 0)
            rounding = rounding > 0 ? std::min(rounding, own) : own;
    }
    return rounding;
}

Point between(Point from, Point to, double fraction) {
    return from + (to - from) * fraction;
}

/// The slack of one kind of number, `fraction` of the way from the second of four rows to the third.
template <class Number>
double interpolationSlack(const std::array<Number, 4>& rows, double fraction, double timeError) {
    const auto sizeOf = [](Number number) {
        if constexpr (std::is_same_v<Number, Point>)
            return isFinite(number) ? lengthOf(number) : 0;
        else
            return std::isfinite(number) ? std::abs(number) : 0;
    };
    const Number step = rows[2] - rows[1];
    const double bend = sizeOf(step - (rows[1] - rows[0])) + sizeOf(rows[3] - rows[2] - step);
    // A chord leaves its curve by f(1 - f) / 2 times the bend there, which is at most two thirds of this sum.
    return fraction * (1 - fraction) * bend / 3 + sizeOf(step) * timeError;
}

} // namespace

PoseSide::PoseSide(const Recording& recording, const CameraLayout& layout)
    : m_recording(recording), m_poses(layout, recording.columns) {
    using enum CameraPart;
    const auto rounding = [&](CameraPart part) { return partRounding(recording, layout, part); };
    const auto inRadians = [&](CameraPart part) {
        return rounding(part) * 2 * std::numbers::pi /
               fullTurnOf(angleUnitOf(layout, part).value_or(AngleUnit::Degrees));
    };
    m_rounding.place = std::max(rounding(Eye), rounding(LookAt));
    // Three or four numbers make a direction, and a quaternion's count twice.
    m_rounding.direction = 2 * (rounding(Forward) + rounding(Up) + rounding(Matrix)) +
                           4 * rounding(Quaternion) + 3 * inRadians(Angles) + inRadians(Pitch) +
                           inRadians(Yaw) + inRadians(Roll);
    m_rounding.fov = inRadians(Fov) * degreesPerRadian;
    const auto isFloat = [&](const std::string& name) {
        return recording.findColumn(name)->type() == ValueType::Float;
    };
    m_floatError = std::ranges::any_of(poseColumnsOf(layout), isFloat) ? 0x1p-23 : 0x1p-46;
    std::ranges::copy_if(recording.columns, std::back_inserter(m_gapped), &Column::hasGaps);
    m_recent.fill({Column::noRow, {}});
}

const Pose& PoseSide::poseAt(FrameIndex row) {
    auto& [known, pose] = m_recent.at(row % m_recent.size());
    if (std::exchange(known, row) != row)
        pose = m_poses.at(row);
    return pose;
}

SampledPose PoseSide::at(RowPlace place, double timeError) {
    const auto [row, fraction] = place;
    if (m_poses.isGap(row) || (fraction > 0 && m_poses.isGap(row + 1)))
        return {};
    if (fraction == 0 && timeError == 0)
        return {poseAt(row), {}, false};

    const FrameIndex last = m_recording.frameCount - 1;
    const FrameIndex from = std::min(row, std::max(last - 1, 0));
    const std::array<const Pose*, 4> around{&poseAt(std::max(from - 1, 0)), &poseAt(from),
                                            &poseAt(std::min(from + 1, last)),
                                            &poseAt(std::min(from + 2, last))};
    const auto slackOf = [&, share = fraction](auto member) {
        std::array rows{around[0]->*member, around[1]->*member, around[2]->*member, around[3]->*member};
        // At either end, the path is taken to bend as it does beside it.
        if (from == 0)
            rows[0] = rows[3] + (rows[1] - rows[2]) * 3;
        else if (from + 2 > last)
            rows[3] = rows[0] + (rows[2] - rows[1]) * 3;
        return interpolationSlack(rows, share, timeError);
    };
    SampledPose sampled{poseAt(row),
                        {std::max({slackOf(&Pose::eye), slackOf(&Pose::lookAt), slackOf(&Pose::subject)}),
                         std::max(slackOf(&Pose::forward), slackOf(&Pose::up)), slackOf(&Pose::fov)},
                        false};
    if (fraction == 0)
        return sampled;
    Pose& pose = sampled.pose;
    const Pose& next = *around[2];
    for (const auto point : {&Pose::eye, &Pose::lookAt, &Pose::subject, &Pose::forward, &Pose::up})
        pose.*point = between(pose.*point, next.*point, fraction);
    pose.forward = normalised(pose.forward);
    pose.up = normalised(pose.up - pose.forward * dot(pose.up, pose.forward));
    pose.fov += (next.fov - pose.fov) * fraction;
    return sampled;
}

PoseSlack PoseSide::roundingAt(const Pose& pose, bool placesAreRounded) const {
    const auto sizeOf = [](Point point) {
        return isFinite(point) ? std::abs(point.x) + std::abs(point.y) + std::abs(point.z) : 0;
    };
    const double held =
        m_floatError * std::max({sizeOf(pose.eye), sizeOf(pose.lookAt), sizeOf(pose.subject)});
    PoseSlack slack{held + (placesAreRounded ? m_rounding.place : 0), m_rounding.direction + 8 * m_floatError,
                    m_rounding.fov + 180 * 0x1p-23};
    if (const double reach = lengthOf(pose.lookAt - pose.eye); reach > 0)
        slack.direction += std::min(4 * (held + m_rounding.place) / reach, 0.01);
    return slack;
}

bool PoseSide::lacks(CameraPart part, RowPlace place) const {
    const auto found = layout().columns.find(part);
    return found != layout().columns.end() && std::ranges::any_of(m_gapped, [&](const Column& column) {
               return std::ranges::count(found->second, column.name()) > 0 &&
                      (column.isGap(place.row) || (place.fraction > 0 && column.isGap(place.row + 1)));
           });
}

PoseRows::PoseRows(std::span<const CameraPart> parts, FrameIndex count) {
    for (const CameraPart part : parts) {
        if (part == CameraPart::Fov) {
            m_fov.emplace("fov").reserve(count);
            continue;
        }
        for (ComputedColumn& axis : m_vectors.emplace_back(part, ComputedVector(part)).second.axes)
            axis.reserve(count);
    }
}

void PoseRows::fillTo(FrameIndex row) {
    for (; m_size < row; ++m_size) {
        for (auto& entry : m_vectors)
            entry.second.append({}, true);
        if (m_fov)
            m_fov->append(0, true);
    }
}

void PoseRows::put(FrameIndex row, const Pose& pose, const std::function<bool(CameraPart)>& lacks) {
    constexpr std::array members{&Pose::eye, &Pose::lookAt, &Pose::forward, &Pose::up, &Pose::subject};
    fillTo(row);
    for (auto& [part, vector] : m_vectors)
        vector.append(pose.*members.at(static_cast<std::size_t>(part)),
                      part == CameraPart::Subject && lacks(part));
    if (m_fov)
        m_fov->append(pose.fov, lacks(CameraPart::Fov));
    ++m_size;
}

Recording PoseRows::finish(const Recording& like, CameraLayout layout, std::vector<Column> others) && {
    fillTo(like.frameCount);
    Recording recording;
    recording.frameCount = like.frameCount;
    recording.firstNumber = like.firstNumber;
    recording.frameStep = like.frameStep;
    recording.source = like.source;
    for (const auto& [part, vector] : m_vectors) {
        std::ranges::transform(vector.axes, std::back_inserter(recording.columns), &ComputedColumn::finish);
        useOwnNames(layout, part);
    }
    if (m_fov) {
        recording.columns.push_back(m_fov->finish());
        useOwnNames(layout, CameraPart::Fov);
    }
    std::erase_if(others, [&](const Column& other) { return recording.findColumn(other.name()) != nullptr; });
    recording.notes = std::move(others);
    // These name the groups and fields of the camera that it had.
    SourceInfo& source = recording.source;
    source.cast.clear();
    source.estimates.clear();
    source.scenery = {};
    std::erase_if(source.lanes, [](const Lane& lane) { return lane.owner.has_value(); });
    logged::attachCamera(recording, layout);
    source.provenance = like.source.provenance;
    return recording;
}

} // namespace camscope
