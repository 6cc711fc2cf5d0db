#pragma once

#include "camscope/model/shapes.h"

#include <span>

namespace camscope {

/// Adds the eye, the look-at and the frustum of `lens`, and the trails through `earlier`, oldest first.
void addCamera(Shapes& shapes, const Lens& lens, std::span<const Lens> earlier, GroupId owner);

} // namespace camscope
