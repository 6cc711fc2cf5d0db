#include "scenes/picking.h"

#include "scenes/render/projector.h"

#include <QPolygonF>

#include <algorithm>

namespace camscope {
namespace {

/// The owner of the shape with the least `cost` below `limit`.
template <class Shape, class Cost>
std::optional<GroupId> cheapest(const Scene& scene, const std::vector<Shape>& shapes, double limit,
                                Cost cost) {
    std::optional<GroupId> owner;
    for (const Shape& shape : shapes) {
        if (!shape.style.owner || !scene.shows(shape.style))
            continue;
        if (const double value = cost(shape); value < limit) {
            limit = value;
            owner = shape.style.owner;
        }
    }
    return owner;
}

} // namespace

double distanceToSegment(QPointF point, QPointF from, QPointF to) {
    const QPointF span = to - from;
    const double squared = QPointF::dotProduct(span, span);
    const double share =
        squared == 0 ? 0 : std::clamp(QPointF::dotProduct(point - from, span) / squared, 0.0, 1.0);
    const QPointF offset = point - from - span * share;
    return std::hypot(offset.x(), offset.y());
}

std::optional<GroupId> pick(const Scene& scene, const Projector& projector,
                            std::span<const PlacedLabel> labels, QPointF pixel) {
    for (const PlacedLabel& label : labels) {
        if (label.owner && label.rect.contains(pixel))
            return label.owner;
    }

    const auto markerDistance = [&](const Marker& marker) {
        const auto screenPoint = projector.toScreen(marker.at);
        return screenPoint ? distanceToSegment(pixel, screenPoint->pixel, screenPoint->pixel) : pickingReach;
    };
    const auto solidDepth = [&](const Solid& solid) {
        double nearestSoFar = 1;
        for (const Triangle& corners : solid.triangles) {
            const auto a = projector.toScreen(corners[0]);
            const auto b = projector.toScreen(corners[1]);
            const auto c = projector.toScreen(corners[2]);
            if (solid.opacity == 1 && a && b && c &&
                QPolygonF({a->pixel, b->pixel, c->pixel}).containsPoint(pixel, Qt::OddEvenFill))
                nearestSoFar = std::min(nearestSoFar, (a->depth + b->depth + c->depth) / 3);
        }
        return nearestSoFar;
    };
    const auto lineDistance = [&](const Polyline& line) {
        double nearestSoFar = pickingReach;
        for (std::size_t i = 1; i < line.points.size(); ++i) {
            if (const auto ends = projector.toSegment(line.points[i - 1], line.points[i]))
                nearestSoFar =
                    std::min(nearestSoFar, distanceToSegment(pixel, ends->front().pixel, ends->back().pixel));
        }
        return nearestSoFar;
    };

    if (const auto owner = cheapest(scene, scene.shapes->markers, pickingReach, markerDistance))
        return owner;
    if (const auto owner = cheapest(scene, scene.shapes->solids, 1, solidDepth))
        return owner;
    return cheapest(scene, scene.shapes->lines, pickingReach, lineDistance);
}

std::optional<LevelHit> pickLevel(const Scene& scene, const Projector& projector, const Cutaway& cutaway,
                                  QPointF pixel) {
    constexpr int maxSurfaces = 64;
    const Levels levels = scene.shownLevels();
    if (levels.empty())
        return std::nullopt;
    const LevelDraw draw = drawOf(levels.front(), projector, scene.axes, cutaway);
    const auto inView = [&](Point point) {
        const Eigen::Vector3f view = projector.toView(point).cast<float>();
        return QVector3D(view.x(), view.y(), view.z());
    };
    auto [from, to] = projector.rayThrough(pixel, 1e4 * projector.distance());
    for (int surface = 0; surface < maxSurfaces; ++surface) {
        std::optional<LevelHit> hit = firstHit(levels, from, to);
        if (!hit)
            break;
        const auto& [a, b, c] = hit->triangle;
        if (!draw.isCutAway(inView(hit->at), QVector3D::normal(inView(a), inView(b), inView(c)))) {
            hit->from = hit->to = hit->at;
            return hit;
        }
        from = hit->at + (to - hit->at) * 1e-9;
    }
    return std::nullopt;
}

} // namespace camscope
