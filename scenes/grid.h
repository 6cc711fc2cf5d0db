#pragma once

#include "camscope/model/shapes.h"

namespace camscope {

class Canvas;
class Projector;

/// A grid on the plane at height 0, as fine as suits `viewer`, and the game's axes in the view's corner.
void paintGridAndAxes(Canvas& canvas, const Projector& projector, const Lens& viewer, const Axes& axes);

} // namespace camscope
