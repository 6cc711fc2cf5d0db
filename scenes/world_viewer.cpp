#include "scenes/world_viewer.h"

#include "core/model/camera/screen_trail.h"
#include "core/model/run/run.h"
#include "scenes/grid.h"
#include "scenes/path_painter.h"
#include "scenes/render/projector.h"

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

Orbit WorldViewer::firstOrbit() const {
    Orbit orbit(m_scene.axes);
    if (m_scene.worldFollows)
        orbit.turn({0, 45}); // From higher up, since the action is spread over the ground.
    return orbit;
}

void WorldViewer::reset() {
    m_eyePath.clear();
    turnTo(Orbit::Angle::Oblique);
}

void WorldViewer::setScene(Scene scene) {
    const Point lookAt = scene.lens.lookAt;
    if (lookAt != m_scene.lens.lookAt && !m_isHeld && toEigen(lookAt).allFinite()) {
        if (m_isFollowing)
            m_orbit.moveBy(lookAt - m_followed);
        m_followed = lookAt;
    }
    m_scene = std::move(scene);
    m_scene.hidden.insert(screenTrailLayer);
}

void WorldViewer::resize(QSizeF size) {
    if (std::exchange(m_size, size) != size && m_showsAll && !m_isHeld)
        frameAll();
}

void WorldViewer::setEyePath(std::vector<Point> eyes) {
    m_eyePath = std::move(eyes);
    if (m_showsAll && !m_isHeld)
        frameAll();
}

void WorldViewer::turnTo(Orbit::Angle angle) {
    if (angle == Orbit::Angle::Oblique)
        m_orbit = firstOrbit();
    else
        m_orbit.turnTo(angle);
    frameAll();
}

void WorldViewer::frameAll() {
    std::vector<Point> points;
    if (m_isFollowing) {
        // The eye may circle the look-at, so there is room for it on every side.
        const Lens& lens = m_scene.lens;
        const Axes& axes = m_scene.axes;
        const double reach = 2.2 * toEigen(lens.eye - lens.lookAt).norm();
        for (const Point side : {axes.right, -axes.right, axes.back, -axes.back})
            points.push_back(lens.lookAt + side * reach);
    } else {
        points = pointsOf(m_scene, [](const Style& style) { return !style.layer.isBackdrop; });
        points.insert(points.end(), m_eyePath.begin(), m_eyePath.end());
    }
    fit(points);
    m_showsAll = true;
}

void WorldViewer::frameSelection() {
    const auto points = pointsOf(m_scene, [&](const Style& style) { return m_scene.isSelected(style); });
    if (points.empty())
        frameAll();
    else
        fit(points);
}

void WorldViewer::fit(const std::vector<Point>& points) {
    // A small thing is shown with some of its surroundings, judged by the game's own viewing distance.
    m_orbit.fit(points, m_size, toEigen(m_scene.lens.eye - m_scene.lens.lookAt).norm());
    settle();
}

void WorldViewer::settle() {
    m_showsAll = false;
    if (toEigen(m_scene.lens.lookAt).allFinite())
        m_followed = m_scene.lens.lookAt;
}

void WorldViewer::turn(QPointF pixels) {
    m_orbit.turn(pixels);
    settle();
}

void WorldViewer::pan(QPointF pixels) {
    m_orbit.pan(pixels, m_size);
    settle();
}

void WorldViewer::zoom(double steps, QPointF pixel) {
    m_orbit.zoom(steps, pixel, m_size);
    settle();
}

std::optional<Viewpoint> WorldViewer::viewpoint() const {
    const Viewpoint& now = m_orbit.viewpoint();
    const Viewpoint first = firstOrbit().viewpoint();
    const bool isAsAtFirst = m_showsAll && now.yaw == first.yaw && now.pitch == first.pitch;
    return isAsAtFirst ? std::nullopt : std::optional(now);
}

void WorldViewer::setViewpoint(const std::optional<Viewpoint>& viewpoint) {
    turnTo(Orbit::Angle::Oblique);
    if (!viewpoint)
        return;
    m_orbit.moveTo(*viewpoint);
    settle();
}

Projector WorldViewer::projector() const {
    return {m_orbit.lens(m_size), m_size,
            m_orbit.viewpoint().isParallel ? Projector::Kind::Parallel : Projector::Kind::Perspective};
}

Cutaway WorldViewer::cutaway() const {
    const Lens& lens = m_scene.lens;
    // Wide enough to show the camera's surroundings, and never just a speck from afar.
    const double radius =
        std::max(0.4 * toEigen(lens.lookAt - lens.eye).norm(), m_orbit.viewpoint().distance / 20);
    return {{lens.eye, m_scene.shapes->subject.value_or(lens.lookAt)}, radius};
}

std::vector<PlacedLabel> WorldViewer::paint(Canvas& canvas, std::vector<QRectF> reserved) const {
    const Projector view = projector();
    if (m_scene.shows(common::gridLayer)) {
        const Lens viewer = m_orbit.lens(m_size);
        reserved.push_back(paintCellSize(canvas, paintGrid(canvas, view, viewer, m_scene.axes, 28)));
        reserved.push_back(paintAxes(canvas, viewer));
    }
    ShapePainter painter(canvas, view, m_scene, std::move(reserved));
    paintPath(canvas, view, m_scene);
    painter.paintGeometry(cutaway());
    painter.paintLabels();
    return painter.takeLabels();
}

std::vector<Point> eyePathOf(const Run& run) {
    constexpr int samples = 24;
    std::vector<Point> eyes(samples);
    for (int i = 0; i < samples; ++i)
        eyes[i] = run.camera().lens(run.snapshotAt(run.computed() * i / samples).after).eye;
    return eyes;
}

} // namespace camscope
