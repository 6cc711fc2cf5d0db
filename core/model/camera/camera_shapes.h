#pragma once

#include "camscope/model/shapes.h"

#include <span>

namespace camscope {

/// Adds the eye of `lens`, and its trail through `earlier`, oldest first.
void addEye(Shapes& shapes, const Lens& lens, std::span<const Lens> earlier, GroupId owner);

/// Likewise, with the look-at and the frustum.
void addCamera(Shapes& shapes, const Lens& lens, std::span<const Lens> earlier, GroupId owner);

/// Adds `second` as the camera that `first` is compared with, and a line between their eyes.
void addSecondCamera(Shapes& shapes, const Lens& first, const Lens& second);

/// Adds `ghost` as the camera that `edited` would be without its edits, unless the two are the same.
void addGhost(Shapes& shapes, const Lens& edited, const Lens& ghost);

} // namespace camscope
