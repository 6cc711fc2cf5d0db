#include "scenes/orbit.h"

#include "scenes/render/projector.h"

#include <QtMath>

#include <Eigen/Geometry>

#include <algorithm>

namespace camscope {
namespace {

constexpr double halfHeight = 0.27; // About 30° from top to bottom.
constexpr double degreesPerPixel = 0.35;
constexpr double nearest = 0.5;
constexpr double farthest = 1e7;
constexpr double fitMargin = 1.1;

/// Columns: the viewer's right, up and back, in the game's axes.
Eigen::Matrix3d basisOf(const Axes& axes, double yaw, double pitch) {
    Eigen::Matrix3d game;
    game << toEigen(axes.right), toEigen(axes.up), toEigen(axes.back);
    return game * (Eigen::AngleAxisd(qDegreesToRadians(yaw), Eigen::Vector3d::UnitY()) *
                   Eigen::AngleAxisd(qDegreesToRadians(-pitch), Eigen::Vector3d::UnitX()))
                      .toRotationMatrix();
}

double aspectOf(QSizeF view) {
    return std::max(view.width(), 1.0) / std::max(view.height(), 1.0);
}

} // namespace

void Orbit::moveTo(const Viewpoint& viewpoint) {
    if (!toEigen(viewpoint.pivot).allFinite() ||
        !Eigen::Vector3d(viewpoint.distance, viewpoint.yaw, viewpoint.pitch).allFinite())
        return;
    m_at = viewpoint;
    m_at.distance = std::clamp(m_at.distance, nearest, farthest);
    m_at.pitch = std::clamp(m_at.pitch, -90.0, 90.0);
}

void Orbit::turnTo(Angle angle) {
    m_at.isParallel = angle != Angle::Oblique;
    m_at.yaw = angle == Angle::Oblique ? -32 : 0;
    m_at.pitch = angle == Angle::Oblique ? 20 : (angle == Angle::Top ? 90 : 0);
}

void Orbit::turn(QPointF pixels) {
    m_at.isParallel = false;
    m_at.yaw -= pixels.x() * degreesPerPixel;
    m_at.pitch = std::clamp(m_at.pitch + pixels.y() * degreesPerPixel, -90.0, 90.0);
}

void Orbit::pan(QPointF pixels, QSizeF view) {
    const double unitsPerPixel = 2 * halfHeight * m_at.distance / std::max(view.height(), 1.0);
    moveBy(toPoint(basisOf(m_axes, m_at.yaw, m_at.pitch) * Eigen::Vector3d(-pixels.x(), pixels.y(), 0) *
                   unitsPerPixel));
}

void Orbit::zoom(double steps, QPointF pixel, QSizeF view) {
    const QPointF fromMiddle = pixel - QPointF(view.width(), view.height()) / 2;
    pan(-fromMiddle, view);
    m_at.distance = std::clamp(m_at.distance * std::pow(0.85, steps), nearest, farthest);
    pan(fromMiddle, view);
}

void Orbit::fit(std::span<const Point> points, QSizeF view, double minDistance) {
    const Eigen::Matrix3d basis = basisOf(m_axes, m_at.yaw, m_at.pitch);
    const Eigen::Array2d slope = Eigen::Array2d(halfHeight * aspectOf(view), halfHeight) / fitMargin;

    // Each side of the view is a plane. Pushed in until they touch a point, they meet at the viewer.
    Eigen::AlignedBox3d box;
    Eigen::AlignedBox2d touching;
    for (const Point point : points) {
        const Eigen::Vector3d p = basis.transpose() * toEigen(point);
        if (!p.allFinite() || p.norm() > farthest)
            continue;
        const Eigen::Vector2d lean = m_at.isParallel ? Eigen::Vector2d(0, 0) : Eigen::Vector2d(slope * p.z());
        touching.min() = touching.min().cwiseMin(p.head<2>() - lean);
        touching.max() = touching.max().cwiseMax(p.head<2>() + lean);
        box.extend(p);
    }
    if (box.isEmpty())
        return;
    const double viewer = ((touching.max() - touching.min()).array() / (2 * slope)).maxCoeff();
    const double distance = m_at.isParallel ? viewer : viewer - box.center().z();
    m_at.distance = std::clamp(std::max(distance, minDistance), nearest, farthest);
    m_at.pivot =
        toPoint(basis * Eigen::Vector3d(touching.center().x(), touching.center().y(), box.center().z()));
}

Lens Orbit::lens(QSizeF view) const {
    const Eigen::Matrix3d basis = basisOf(m_axes, m_at.yaw, m_at.pitch);
    return {.eye = toPoint(toEigen(m_at.pivot) + basis.col(2) * m_at.distance),
            .lookAt = m_at.pivot,
            .right = toPoint(basis.col(0)),
            .up = toPoint(basis.col(1)),
            .forward = toPoint(-basis.col(2)),
            .halfWidth = static_cast<float>(halfHeight * aspectOf(view)),
            .halfHeight = static_cast<float>(halfHeight),
            .pictureAspect = static_cast<float>(aspectOf(view))};
}

} // namespace camscope
