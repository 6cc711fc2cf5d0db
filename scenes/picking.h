#pragma once

#include "scenes/shape_painter.h"

namespace camscope {

/// How near the mouse must come to a point or a line, in pixels.
constexpr double pickingReach = 7;

double distanceToSegment(QPointF point, QPointF from, QPointF to);

/// The owner of what is drawn at `pixel`: a label first, then a marker, the nearest solid, and a line.
std::optional<GroupId> pick(const Scene& scene, const Projector& projector,
                            std::span<const PlacedLabel> labels, QPointF pixel);

/// The place on a level that is seen at `pixel`, past what is cut away. Its ray has no length.
std::optional<LevelHit> pickLevel(const Scene& scene, const Projector& projector, const Cutaway& cutaway,
                                  QPointF pixel);

} // namespace camscope
