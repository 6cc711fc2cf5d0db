#pragma once

#include "camscope/model/camera_layout.h"
#include "camscope/model/column.h"

/// What a column's values say about its unit, where nothing else does.
namespace camscope {

/// For angles that belong together. Nothing if their values could be degrees or radians.
std::optional<AngleUnit> angleUnitShownBy(std::span<const Column> angles);

AngleUnit fovUnitShownBy(const Column& fov);

/// Whether it mostly goes forward, and is more than a count of rows.
bool behavesAsClock(const Column& column, bool hasStatedUnit);

double secondsPerTickShownBy(const Column& clock);

} // namespace camscope
