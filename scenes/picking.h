#pragma once

#include "camscope/scenes/shape_painter.h"

namespace camscope {

/// The owner of what is drawn at `pixel`: a label first, then a marker, the nearest solid, and a line.
std::optional<GroupId> pick(const Scene& scene, const Projector& projector,
                            std::span<const PlacedLabel> labels, QPointF pixel);

} // namespace camscope
