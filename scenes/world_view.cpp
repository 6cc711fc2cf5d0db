#include "camscope/scenes/world_view.h"

#include "camscope/scenes/grid.h"
#include "camscope/scenes/projector.h"

#include <QMouseEvent>

namespace camscope {
namespace {

template <class Wanted>
std::vector<Point> pointsOf(const Scene& scene, Wanted wanted) {
    std::vector<Point> points;
    const auto takes = [&](const auto& shape) { return scene.shows(shape.style) && wanted(shape.style); };
    for (const Solid& solid : scene.shapes->solids) {
        for (std::size_t i = 0; takes(solid) && i < solid.triangles.size(); ++i)
            points.insert(points.end(), solid.triangles[i].begin(), solid.triangles[i].end());
    }
    for (const Polyline& line : scene.shapes->lines) {
        if (takes(line))
            points.insert(points.end(), line.points.begin(), line.points.end());
    }
    for (const Marker& marker : scene.shapes->markers) {
        if (takes(marker))
            points.push_back(marker.at);
    }
    return points;
}

} // namespace

void WorldView::reset() {
    m_orbit = Orbit(scene().axes);
    m_eyePath.clear();
    turnTo(Orbit::Angle::Oblique);
}

void WorldView::setEyePath(std::vector<Point> eyes) {
    m_eyePath = std::move(eyes);
    if (m_showsAll)
        frameAll();
}

void WorldView::turnTo(Orbit::Angle angle) {
    m_orbit.turnTo(angle);
    if (angle == Orbit::Angle::Oblique && scene().roams)
        m_orbit.turn({0, 45}); // From higher up, since the action is spread over the ground.
    frameAll();
}

void WorldView::frameAll() {
    std::vector<Point> points;
    if (m_isFollowing) {
        // The eye may circle the look-at, so there is room for it on every side.
        const Scene& now = scene();
        const auto reach = static_cast<float>(2.2 * toEigen(now.lens.eye - now.lens.lookAt).norm());
        for (const Point side : {now.axes.right, -now.axes.right, now.axes.back, -now.axes.back})
            points.push_back(now.lens.lookAt + side * reach);
    } else {
        points = pointsOf(scene(), [](const Style& style) { return !style.layer->isBackdrop; });
        points.insert(points.end(), m_eyePath.begin(), m_eyePath.end());
    }
    fit(points);
    m_showsAll = true;
}

void WorldView::frameSelection() {
    const auto points = pointsOf(scene(), [&](const Style& style) { return scene().isSelected(style); });
    if (points.empty())
        frameAll();
    else
        fit(points);
}

std::optional<Viewpoint> WorldView::viewpoint() const {
    return m_showsAll ? std::nullopt : std::optional(m_orbit.viewpoint());
}

void WorldView::setViewpoint(const std::optional<Viewpoint>& viewpoint) {
    if (!viewpoint) {
        turnTo(Orbit::Angle::Oblique);
        return;
    }
    m_orbit.moveTo(*viewpoint);
    m_showsAll = false;
    redraw();
}

void WorldView::fit(const std::vector<Point>& points) {
    // A small thing is shown with some of its surroundings, judged by the game's own viewing distance.
    m_orbit.fit(points, size(), toEigen(scene().lens.eye - scene().lens.lookAt).norm());
    m_showsAll = false;
    redraw();
}

void WorldView::adopt(Scene& scene) {
    const Point moved = scene.lens.lookAt - this->scene().lens.lookAt;
    if (m_isFollowing && toEigen(moved).allFinite())
        m_orbit.moveBy(moved);
}

Projector WorldView::projector() const {
    return {m_orbit.lens(size()), size(),
            m_orbit.viewpoint().isParallel ? Projector::Kind::Parallel : Projector::Kind::Perspective};
}

void WorldView::paintGuides(Canvas& canvas, ShapePainter& /*painter*/) const {
    if (!scene().shows(common::gridLayer))
        return;
    const Lens viewer = m_orbit.lens(size());
    paintAxes(canvas, viewer, paintGrid(canvas, projector(), viewer, scene().axes, 28));
}

void WorldView::mousePressEvent(QMouseEvent* event) {
    m_lastMouse = event->position();
    SceneView::mousePressEvent(event);
}

void WorldView::mouseMoveEvent(QMouseEvent* event) {
    const QPointF moved = event->position() - std::exchange(m_lastMouse, event->position());
    if (event->buttons() == Qt::NoButton)
        return;
    if (event->buttons() == Qt::LeftButton && !event->modifiers().testFlag(Qt::ShiftModifier))
        m_orbit.turn(moved);
    else
        m_orbit.pan(moved, size());
    m_showsAll = false;
    redraw();
}

void WorldView::wheelEvent(QWheelEvent* event) {
    m_orbit.zoom(event->angleDelta().y() / double{QWheelEvent::DefaultDeltasPerStep}, event->position(),
                 size());
    m_showsAll = false;
    redraw();
}

void WorldView::resizeEvent(QResizeEvent* event) {
    if (m_showsAll)
        frameAll();
    SceneView::resizeEvent(event);
}

} // namespace camscope
