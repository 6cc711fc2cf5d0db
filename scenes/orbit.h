#pragma once

#include "camscope/model/shapes.h"
#include "core/model/camera/viewpoint.h"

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

    const Viewpoint& viewpoint() const { return m_at; }

    /// Keeps within the limits that the mouse has, and ignores a viewpoint that is not finite.
    void moveTo(const Viewpoint& viewpoint);

    /// These follow a drag of `pixels`.
    void turn(QPointF pixels);
    void pan(QPointF pixels, QSizeF view);

    /// Moves in by `steps` of the wheel, keeping what is under `pixel` there.
    void zoom(double steps, QPointF pixel, QSizeF view);

    void moveBy(Point offset) { m_at.pivot = m_at.pivot + offset; }

    /// Moves so that `points` just fill the view, but no nearer than `minDistance`.
    void fit(std::span<const Point> points, QSizeF view, double minDistance);

    Lens lens(QSizeF view) const;

private:
    Axes m_axes;
    Viewpoint m_at;
};

} // namespace camscope
