#pragma once

#include "camscope/model/shapes.h"

#include <QRectF>

namespace camscope {

class Canvas;
class Projector;

/// A grid on the plane at height 0 round `viewer`'s look-at, with about `cells` cells from there to the
/// viewer. Returns a cell's size.
double paintGrid(Canvas& canvas, const Projector& projector, const Lens& viewer, const Axes& axes, int cells);

/// The game's axes in one corner of the view, and the grid's cell size in the other. Each returns its place.
QRectF paintAxes(Canvas& canvas, const Lens& viewer);
QRectF paintCellSize(Canvas& canvas, double step);

} // namespace camscope
