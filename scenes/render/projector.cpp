#include "scenes/render/projector.h"

#include <Eigen/LU>

#include <algorithm>

namespace camscope {
namespace {

/// As shares of the distance to the look-at, since the games' units differ a hundredfold.
constexpr double nearShare = 0.01;
constexpr double parallelDepthShare = 100;

/// Lines are cut a little outside the view, so that their ends do not show.
constexpr double cutAt = 1.05;

/// Near the horizon one pixel spans an unbounded distance, so a drag may multiply a point's depth by at most
/// this.
constexpr double maxDepthGain = 20;

} // namespace

Projector::Projector(const Lens& lens, QSizeF size, Kind kind)
    : m_eye(toEigen(lens.eye)), m_halfSize(lens.halfWidth, lens.halfHeight),
      m_distance(std::max((toEigen(lens.lookAt) - m_eye).norm(), 1e-3)),
      m_near(lens.nearPlane > 0 ? lens.nearPlane : nearShare * m_distance), m_size(size), m_kind(kind) {
    m_rotation.row(0) = toEigen(lens.right);
    m_rotation.row(1) = toEigen(lens.up);
    m_rotation.row(2) = toEigen(lens.forward);
}

Eigen::Vector3d Projector::towardViewer(const Eigen::Vector3d& view) const {
    return m_kind == Kind::Parallel ? Eigen::Vector3d(0, 0, -1) : Eigen::Vector3d(-view.normalized());
}

Eigen::Vector4d Projector::toClip(const Eigen::Vector3d& view) const {
    const Eigen::Vector2d xy = view.head<2>().cwiseQuotient(m_halfSize);
    if (m_kind == Kind::Parallel)
        return {xy.x(), xy.y(), view.z() / parallelDepthShare, m_distance};
    return {xy.x(), xy.y(), view.z() - 2 * m_near, view.z()};
}

Eigen::Matrix4d Projector::viewMatrix(Point origin) const {
    Eigen::Matrix4d matrix = Eigen::Matrix4d::Identity();
    matrix.topLeftCorner<3, 3>() = m_rotation;
    matrix.topRightCorner<3, 1>() = toView(origin);
    return matrix;
}

Eigen::Matrix4d Projector::clipMatrix() const {
    Eigen::Matrix4d matrix;
    matrix.col(3) = toClip({0, 0, 0});
    for (int axis = 0; axis < 3; ++axis)
        matrix.col(axis) = toClip(Eigen::Vector3d::Unit(axis)) - matrix.col(3);
    return matrix;
}

std::array<Point, 2> Projector::rayThrough(QPointF pixel, double depth) const {
    const Eigen::Vector2d slope =
        Eigen::Vector2d(2 * pixel.x() / m_size.width() - 1, 1 - 2 * pixel.y() / m_size.height())
            .cwiseProduct(m_halfSize);
    const auto at = [&](double ahead) {
        const Eigen::Vector2d aside = slope * (isParallel() ? m_distance : ahead);
        return toPoint(m_eye + m_rotation.inverse() * Eigen::Vector3d(aside.x(), aside.y(), ahead));
    };
    return {at(isParallel() ? -parallelDepthShare * m_distance : m_near), at(depth)};
}

ScreenPoint Projector::screenPointOf(const Eigen::Vector4d& clip) const {
    const Eigen::Vector3d unit = clip.head<3>() / clip.w();
    return {{(1 + unit.x()) * m_size.width() / 2, (1 - unit.y()) * m_size.height() / 2}, unit.z()};
}

std::optional<ScreenPoint> Projector::toScreen(Point point) const {
    const Eigen::Vector4d clip = toClip(toView(point));
    if (!clip.allFinite() || clip.z() < -clip.w())
        return std::nullopt;
    return screenPointOf(clip);
}

std::optional<std::array<ScreenPoint, 2>> Projector::toSegment(Point from, Point to) const {
    const Eigen::Vector4d a = toClip(toView(from));
    const Eigen::Vector4d b = toClip(toView(to));
    if (!a.allFinite() || !b.allFinite())
        return std::nullopt;

    using Plane = Eigen::Vector4d;
    double enter = 0;
    double leave = 1;
    for (const Plane& inward : {Plane(0, 0, 1, 1), Plane(1, 0, 0, cutAt), Plane(-1, 0, 0, cutAt),
                                Plane(0, 1, 0, cutAt), Plane(0, -1, 0, cutAt)}) {
        const double atA = inward.dot(a);
        const double atB = inward.dot(b);
        if (atA < 0 && atB < 0)
            return std::nullopt;
        if (atA < 0)
            enter = std::max(enter, atA / (atA - atB));
        else if (atB < 0)
            leave = std::min(leave, atA / (atA - atB));
    }
    const Eigen::Vector4d first = a + enter * (b - a);
    const Eigen::Vector4d last = a + leave * (b - a);
    if (enter > leave || first.w() <= 0 || last.w() <= 0)
        return std::nullopt;
    return std::array{screenPointOf(first), screenPointOf(last)};
}

Eigen::Vector4d Projector::clipSlope(Point direction) const {
    return toClip(m_rotation * toEigen(direction)) - toClip({0, 0, 0});
}

QPointF Projector::slope(Point point, Point direction) const {
    const Eigen::Vector4d clip = toClip(toView(point));
    const Eigen::Vector4d change = clipSlope(direction);
    const Eigen::Vector2d unit = (change.head<2>() - clip.head<2>() * (change.w() / clip.w())) / clip.w();
    return {unit.x() * m_size.width() / 2, -unit.y() * m_size.height() / 2};
}

double Projector::unitsPerPixel(Point point) const {
    return 2 * m_halfSize.y() * toClip(toView(point)).w() / m_size.height();
}

std::optional<std::array<double, 2>> Projector::travelToward(QPointF pixel, Point point,
                                                             const std::array<Point, 2>& directions) const {
    const auto screenPoint = toScreen(point);
    if (!screenPoint)
        return std::nullopt;
    // With only one direction, solve for a perpendicular one too, and discard that part.
    const bool isLine = directions[1] == Point{};
    const QPointF first = slope(point, directions[0]);
    const QPointF second = isLine ? QPointF(-first.y(), first.x()) : slope(point, directions[1]);
    const QPointF wanted = pixel - screenPoint->pixel;
    Eigen::Matrix2d slopes;
    slopes << first.x(), second.x(), first.y(), second.y();
    Eigen::Vector2d travel = slopes.inverse() * Eigen::Vector2d(wanted.x(), wanted.y());
    if (isLine)
        travel.y() = 0;

    // Correct for perspective, by the ratio of the old depth to the new.
    const Eigen::Vector2d deepening(clipSlope(directions[0]).w(), clipSlope(directions[1]).w());
    const double shrinking = 1 - deepening.dot(travel) / toClip(toView(point)).w();
    if (!travel.allFinite() || shrinking < 1 / maxDepthGain)
        return std::nullopt;
    return std::array{travel.x() / shrinking, travel.y() / shrinking};
}

} // namespace camscope
