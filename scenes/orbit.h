#pragma once

#include "camscope/model/shapes.h"

#include <QPointF>
#include <QSizeF>

#include <span>

namespace camscope {

/// The viewer of the world view: it circles a pivot, with the game's "up" always up.
class Orbit {
public:
    enum class Angle : std::uint8_t { Oblique, Front, Top };

    explicit Orbit(const Axes& axes = {}) : m_axes(axes) { turnTo(Angle::Oblique); }

    /// Front and top views are parallel, so that lengths can be compared, until the view is turned again.
    void turnTo(Angle angle);
    bool isParallel() const { return m_isParallel; }

    /// These follow a drag of `pixels`.
    void turn(QPointF pixels);
    void pan(QPointF pixels, QSizeF view);

    /// Moves in by `steps` of the wheel, keeping what is under `pixel` there.
    void zoom(double steps, QPointF pixel, QSizeF view);

    void moveBy(Point offset) { m_pivot = m_pivot + offset; }

    /// Moves so that `points` just fill the view, but no nearer than `leastDistance`.
    void fit(std::span<const Point> points, QSizeF view, double leastDistance);

    Lens lens(QSizeF view) const;

private:
    Axes m_axes;
    Point m_pivot;
    double m_distance = 500;
    double m_yaw = 0; ///< In degrees.
    double m_pitch = 0;
    bool m_isParallel = false;
};

} // namespace camscope
