#include "scenes/grid.h"

#include "scenes/render/canvas.h"
#include "scenes/render/projector.h"

namespace camscope {
namespace {

constexpr int cellsEachWay = 12;
constexpr double axisLength = 20;

/// The least of 1, 2 and 5 times a power of ten that is at least `size`.
double roundStep(double size) {
    const double decade = std::pow(10, std::floor(std::log10(size)));
    for (const double factor : {1, 2, 5}) {
        if (decade * factor >= size)
            return decade * factor;
    }
    return decade * 10;
}

} // namespace

double paintGrid(Canvas& canvas, const Projector& projector, const Lens& viewer, const Axes& axes,
                 int cells) {
    const double step = roundStep(std::max(toEigen(viewer.eye - viewer.lookAt).norm(), 1.0) / cells);
    const auto nearestLine = [&](Point axis) { return std::round(dot(viewer.lookAt, axis) / step); };
    const auto paintLines = [&](Point along, Point across) {
        const auto at = [&](int i, int j) {
            return toPoint(
                (toEigen(along) * (nearestLine(along) + i) + toEigen(across) * (nearestLine(across) + j)) *
                step);
        };
        for (int j = -cellsEachWay; j <= cellsEachWay; ++j) {
            const double strength = nearestLine(across) + j == 0 ? 0.5 : 0.2;
            for (int i = -cellsEachWay; i < cellsEachWay; ++i) {
                const double fade = 1 - std::hypot(i + 0.5, j) / cellsEachWay;
                const auto ends = fade > 0 ? projector.toSegment(at(i, j), at(i + 1, j)) : std::nullopt;
                if (ends)
                    canvas.line(Batch::Lines, ends->front(), ends->back(),
                                {withOpacity(hue::grey, strength * fade)});
            }
        }
    };
    paintLines(axes.right, axes.back);
    paintLines(axes.back, axes.right);
    return step;
}

QRectF paintAxes(Canvas& canvas, const Lens& viewer) {
    const Rgba colour = withOpacity(hue::grey, 1);
    const QPointF origin = canvas.bounds().bottomLeft() + QPointF(38, -38);
    for (const auto& [name, axis] :
         {std::pair("x", Point{1, 0, 0}), std::pair("y", Point{0, 1, 0}), std::pair("z", Point{0, 0, 1})}) {
        const QPointF direction(dot(viewer.right, axis), -dot(viewer.up, axis));
        const double shown = std::hypot(direction.x(), direction.y());
        if (shown < 0.2)
            continue;
        const QSizeF size = canvas.textSize(name);
        canvas.flatLine(origin, origin + direction * axisLength, {colour, 1.5});
        canvas.text(origin + direction * (axisLength + 8 / shown) - QPointF(size.width(), size.height()) / 2,
                    name, colour);
    }
    const QPointF reach(axisLength + 14, axisLength + 14);
    return {origin - reach, origin + reach};
}

QRectF paintCellSize(Canvas& canvas, double step) {
    const QString scale = QString("grid %1").arg(step);
    QRectF rect({}, canvas.textSize(scale));
    rect.moveBottomRight(canvas.bounds().bottomRight() - QPointF(8, 6));
    canvas.text(rect.topLeft(), scale, withOpacity(hue::grey, 1));
    return rect;
}

} // namespace camscope
