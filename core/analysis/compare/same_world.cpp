#include "core/analysis/compare/same_world.h"

#include "camscope/base/error.h"
#include "core/model/camera/conventions.h"
#include "core/model/camera/logged_camera.h"

#include <Eigen/LU>
#include <Eigen/SVD>

#include <algorithm>

namespace camscope {
namespace {

/// y up and right-handed is what camscope itself writes for a log that says nothing.
bool statesAxes(const CameraLayout& layout) {
    return layout.convention || layout.orientation() != Orientation();
}

std::vector<std::string> columnsOf(const CameraLayout& layout, CameraPart part) {
    return layout.has(part) ? layout.columns.at(part) : std::vector<std::string>();
}

bool readDirectionAlike(const CameraLayout& a, const CameraLayout& b) {
    using enum CameraPart;
    const std::optional<CameraPart> part = directionOf(a);
    if (!part || !directionOf(b))
        return true;
    if (part != directionOf(b))
        return false;
    if (part == LookAt || part == Forward)
        return true;
    const auto hasSameUnit = [&](CameraPart angle) {
        return !a.has(angle) || !b.has(angle) || angleUnitOf(a, angle) == angleUnitOf(b, angle);
    };
    return a.convention == b.convention && columnsOf(a, *part) == columnsOf(b, *part) &&
           std::ranges::all_of(std::array{Angles, Pitch, Yaw, Roll}, hasSameUnit);
}

bool readFovAlike(const CameraLayout& a, const CameraLayout& b) {
    using enum CameraPart;
    if (!a.has(Fov) || !b.has(Fov))
        return !(a.has(Fov) || a.fov) || !(b.has(Fov) || b.fov) || a.fov == b.fov;
    return fovAxisOf(a) == fovAxisOf(b) && angleUnitOf(a, Fov) == angleUnitOf(b, Fov) &&
           columnsOf(a, Fov) == columnsOf(b, Fov) &&
           (fovAxisOf(a) == FovAxis::Vertical || a.aspect == b.aspect);
}

double scaleBetween(const CameraLayout& a, const CameraLayout& b) {
    const std::optional<double> inA = metresPerUnitOf(a);
    const std::optional<double> inB = metresPerUnitOf(b);
    return inA && inB ? *inB / *inA : 1;
}

/// Adds the outer product of `a` and `b`, kept as a Rotation is: by columns.
void addOuter(Rotation& sum, Point a, Point b) {
    sum = {sum[0] + a * b.x, sum[1] + a * b.y, sum[2] + a * b.z};
}

Eigen::Matrix3d matrixOf(const Rotation& columns) {
    const auto& [x, y, z] = columns;
    return (Eigen::Matrix3d() << x.x, y.x, z.x, x.y, y.y, z.y, x.z, y.z, z.z).finished();
}

} // namespace

std::pair<CameraLayout, CameraLayout> layoutsToCompare(const Recording& a, const Recording& b) {
    std::pair layouts{logged::layoutOf(a), logged::layoutOf(b)};
    auto& [first, second] = layouts;
    if ((a.rig == nullptr) != (b.rig == nullptr)) {
        CameraLayout& log = a.rig == nullptr ? first : second;
        const CameraLayout& rig = a.rig == nullptr ? second : first;
        if (!statesAxes(log)) {
            log.up = rig.up;
            log.handedness = rig.handedness;
        }
    }
    const std::optional<CameraPart> rotation = rotationOf(first);
    if (awaitsConvention(first) && awaitsConvention(second) && rotation == rotationOf(second) &&
        (rotation == CameraPart::Quaternion || rotation == CameraPart::Matrix))
        first.convention = second.convention = Convention::OpenGl;
    // Which way is up in OpenCV's worlds is only read off the poses, so it is no reason to turn one.
    if (first.convention == Convention::OpenCv && second.convention == Convention::OpenCv)
        second.up = first.up;
    return layouts;
}

bool areCellsComparable(const CameraLayout& a, const CameraLayout& b) {
    return !a.has(CameraPart::Eye) || !b.has(CameraPart::Eye) ||
           (a.orientation() == b.orientation() && scaleBetween(a, b) == 1 && readDirectionAlike(a, b) &&
            readFovAlike(a, b));
}

Pose Placement::poseOf(Pose pose) const {
    for (Point* point : {&pose.eye, &pose.lookAt, &pose.subject})
        *point = placeOf(*point);
    pose.forward = turned(rotation, pose.forward);
    pose.up = turned(rotation, pose.up);
    return pose;
}

Placement placementByAxes(const CameraLayout& a, const CameraLayout& b, std::span<const PosePair> samples) {
    Placement best{.scale = scaleBetween(a, b), .shift = {}};
    if (a.orientation() == b.orientation())
        return best;
    Axes to = axesOf(a.orientation());
    const Axes from = axesOf(b.orientation());
    double leastCost = HUGE_VAL;
    for (int quarter = 0; quarter < 4; ++quarter, to = {-to.back, to.up, to.right}) {
        Placement placement{{}, best.scale, {}};
        addOuter(placement.rotation, to.right, from.right);
        addOuter(placement.rotation, to.up, from.up);
        addOuter(placement.rotation, to.back, from.back);
        double cost = 0;
        for (const PosePair& pair : samples) {
            const Pose placed = placement.poseOf(pair.b);
            for (const Point apart : {placed.eye - pair.a.eye, placed.forward - pair.a.forward})
                cost += isFinite(apart) ? lengthOf(apart) : 0;
        }
        if (quarter == 0 || cost < leastCost) {
            leastCost = cost;
            best = placement;
        }
    }
    return best;
}

void PathFitter::add(const PosePair& pair) {
    const Pose b = m_start.poseOf(pair.b);
    if (!isFinite(pair.a.eye) || !isFinite(b.eye))
        return;
    // Welford's running sums, which lose nothing far from the origin.
    const Point fromA = pair.a.eye - m_meanA;
    const Point fromB = b.eye - m_meanB;
    const double share = 1 / ++m_count;
    m_meanA = m_meanA + fromA * share;
    m_meanB = m_meanB + fromB * share;
    m_spreadA += dot(fromA, fromA) * (1 - share);
    m_spreadB += dot(fromB, fromB) * (1 - share);
    addOuter(m_covariance, fromA * (1 - share), fromB);
    for (const auto direction : {&Pose::forward, &Pose::up}) {
        if (isFinite(pair.a.*direction) && isFinite(b.*direction))
            addOuter(m_viewCovariance, pair.a.*direction, b.*direction);
    }
}

Placement PathFitter::fit(PathFit kind) const {
    const Eigen::Matrix3d paths = matrixOf(m_covariance);
    if (m_count == 0 || !paths.allFinite())
        throw Error("there is no frame on which both have an eye, so their paths cannot be aligned");
    // A straight path leaves the turn about itself open, which the views then settle.
    const double viewWeight = paths.norm() > 0 ? 1e-7 * paths.norm() / m_count : 1;
    const Eigen::Matrix3d both =
        paths + viewWeight * (matrixOf(m_viewCovariance) + 1e-4 * m_count * Eigen::Matrix3d::Identity());
    const Eigen::JacobiSVD<Eigen::Matrix3d> svd(both, Eigen::ComputeFullU | Eigen::ComputeFullV);
    const Eigen::Vector3d keepHand(1, 1,
                                   (svd.matrixU() * svd.matrixV().transpose()).determinant() < 0 ? -1 : 1);
    const Eigen::Matrix3d turn = svd.matrixU() * keepHand.asDiagonal() * svd.matrixV().transpose();
    const double scale = kind == PathFit::Similarity && m_spreadA > 0 && m_spreadB > 0
                             ? (turn.transpose() * paths).trace() / m_spreadB
                             : 1;

    Rotation rotation;
    for (int axis = 0; axis < 3; ++axis)
        rotation.at(axis) = {turn(0, axis), turn(1, axis), turn(2, axis)};
    const Rotation& start = m_start.rotation;
    return {{turned(rotation, start[0]), turned(rotation, start[1]), turned(rotation, start[2])},
            m_start.scale * scale,
            m_meanA - turned(rotation, m_meanB) * scale};
}

double PathFitter::radius() const {
    return std::sqrt(m_spreadA / std::max(m_count, 1.0));
}

} // namespace camscope
