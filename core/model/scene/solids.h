#pragma once

#include "camscope/model/shapes.h"

/// Triangles for the solids that rigs and sources draw.
namespace camscope::solids {

using Mesh = std::vector<Triangle>;

Mesh box(Point low, Point high);

/// A simple polygon on the plane z = 0, convex or not, given a thickness of twice `halfDepth`.
Mesh slab(const std::vector<Point>& outline, double halfDepth);

/// A playing piece that stands on `feet`, with a nose toward `facing`. Both directions are unit vectors;
/// a `facing` of zero leaves the nose out.
Mesh figure(Point feet, Point up, Point facing, float height);

/// An eight-sided gem, for things that are not characters.
Mesh gem(Point centre, float radius);

} // namespace camscope::solids
