#pragma once

#include "camscope/model/shapes.h"

#include <QPointF>
#include <QSizeF>

#include <Eigen/Core>

namespace camscope {

inline Eigen::Vector3d toEigen(Point p) {
    return {p.x, p.y, p.z};
}

inline Point toPoint(const Eigen::Vector3d& v) {
    return {v.x(), v.y(), v.z()};
}

/// A place in a view: its pixel, and its depth from -1 (near) to 1.
struct ScreenPoint {
    QPointF pixel;
    double depth = 0;
};

/// Takes the game's coordinates to a view's pixels, which count from the top left and ignore display scaling.
class Projector {
public:
    enum class Kind : std::uint8_t { Perspective, Parallel };

    /// A parallel view shows things at the size that they have at the look-at.
    Projector(const Lens& lens, QSizeF size, Kind kind = Kind::Perspective);

    QSizeF size() const { return m_size; }
    bool isParallel() const { return m_kind == Kind::Parallel; }

    /// From the eye to the look-at.
    double distance() const { return m_distance; }

    /// toView() for coordinates that count from `origin`, and toClip(), as matrices.
    Eigen::Matrix4d viewMatrix(Point origin) const;
    Eigen::Matrix4d clipMatrix() const;

    /// The ends of what `pixel` sees, from the near plane to `depth` ahead of the eye.
    std::array<Point, 2> rayThrough(QPointF pixel, double depth) const;

    /// x is right, y is up and z is ahead.
    Eigen::Vector3d toView(Point point) const { return m_rotation * (toEigen(point) - m_eye); }

    /// From a point in view space toward the viewer.
    Eigen::Vector3d towardViewer(const Eigen::Vector3d& view) const;

    Eigen::Vector4d toClip(const Eigen::Vector3d& view) const;

    /// Nothing if the point is behind the viewer or not finite.
    std::optional<ScreenPoint> toScreen(Point point) const;

    /// The part of a segment that is in the view, if any is.
    std::optional<std::array<ScreenPoint, 2>> toSegment(Point from, Point to) const;

    /// How a point's pixel starts to move as the point goes along `direction`, for each unit.
    QPointF slope(Point point, Point direction) const;

    /// How many of the game's units a pixel spans at `point`.
    double unitsPerPixel(Point point) const;

    /// How far `point` must go along each of `directions` to be drawn as near to `pixel` as it can be.
    /// The second may be zero. Nothing if `pixel` is at or past their horizon.
    std::optional<std::array<double, 2>> travelToward(QPointF pixel, Point point,
                                                      const std::array<Point, 2>& directions) const;

private:
    /// How clip coordinates change along `direction`, which is the same everywhere.
    Eigen::Vector4d clipSlope(Point direction) const;

    ScreenPoint screenPointOf(const Eigen::Vector4d& clip) const;

    Eigen::Matrix3d m_rotation;
    Eigen::Vector3d m_eye;
    Eigen::Vector2d m_halfSize;
    double m_distance;
    double m_near;
    QSizeF m_size;
    Kind m_kind;
};

} // namespace camscope
