#include "scenes/world_view.h"

#include "scenes/render/opengl.h"
#include "scenes/render/projector.h"

#include <QMouseEvent>

namespace camscope {

WorldView::WorldView(QWidget* parent) : SceneView(parent) {
    setMouseTracking(true);
    fitPicture();
    connect(&m_handles, &HandleTool::grabbed, this, [this] { m_viewer.settle(); });
    connect(&m_handles, &HandleTool::changed, this, [this] {
        m_viewer.setHeld(m_handles.isDragging());
        fitPicture();
        setCursor(m_handles.cursor());
        redraw();
    });
}

void WorldView::fitPicture() {
    // An edit can add a row to the legend, which must not move the picture under the mouse.
    if (m_handles.isDragging())
        return;
    m_pictureSize = size();
    m_viewer.resize(m_pictureSize);
}

void WorldView::reset() {
    m_viewer.reset();
    redraw();
}

void WorldView::setEyePath(std::vector<Point> eyes) {
    m_viewer.setEyePath(std::move(eyes));
    redraw();
}

void WorldView::turnTo(Orbit::Angle angle) {
    m_viewer.turnTo(angle);
    redraw();
}

void WorldView::frameAll() {
    m_viewer.frameAll();
    redraw();
}

void WorldView::frameSelection() {
    m_viewer.frameSelection();
    redraw();
}

void WorldView::setViewpoint(const std::optional<Viewpoint>& viewpoint) {
    m_viewer.setViewpoint(viewpoint);
    redraw();
}

Projector WorldView::projector() const {
    return m_viewer.projector();
}

std::vector<PlacedLabel> WorldView::paintScene(Canvas& canvas, const QRectF& caption) const {
    std::vector<QRectF> reserved = m_handles.places();
    reserved.push_back(caption);
    std::vector<PlacedLabel> labels = m_viewer.paint(canvas, std::move(reserved));
    m_handles.paint(canvas);
    return labels;
}

bool WorldView::event(QEvent* event) {
    // During a drag, Esc cancels it and no key is a shortcut.
    if (event->type() == QEvent::ShortcutOverride && m_handles.isDragging()) {
        event->accept();
        return true;
    }
    return SceneView::event(event);
}

void WorldView::keyPressEvent(QKeyEvent* event) {
    if (!m_handles.isDragging())
        SceneView::keyPressEvent(event);
    else if (event->key() == Qt::Key_Escape)
        m_handles.cancel();
}

void WorldView::mousePressEvent(QMouseEvent* event) {
    m_lastMouse = event->position();
    if (event->buttons() == event->button()) {
        m_isPressOnHandle = event->button() == Qt::LeftButton &&
                            !event->modifiers().testFlag(Qt::ShiftModifier) && sceneFormat() &&
                            m_handles.grab(event->position());
        SceneView::mousePressEvent(event);
    }
}

void WorldView::mouseDoubleClickEvent(QMouseEvent* event) {
    mousePressEvent(event);
    if (!m_isPressOnHandle)
        SceneView::mouseDoubleClickEvent(event);
}

void WorldView::mouseMoveEvent(QMouseEvent* event) {
    const QPointF moved = event->position() - std::exchange(m_lastMouse, event->position());
    if (event->buttons() == Qt::NoButton) {
        m_handles.drop(); // In case a dialog has taken the release.
        if (sceneFormat())
            m_handles.hover(event->position());
        return;
    }
    if (m_isPressOnHandle) {
        m_handles.drag(event->position());
        return;
    }
    m_handles.hover(std::nullopt);
    if (event->buttons() == Qt::LeftButton && !event->modifiers().testFlag(Qt::ShiftModifier))
        m_viewer.turn(moved);
    else
        m_viewer.pan(moved);
    redraw();
}

void WorldView::mouseReleaseEvent(QMouseEvent* event) {
    if (!m_isPressOnHandle) {
        SceneView::mouseReleaseEvent(event);
    } else if (event->button() == Qt::LeftButton) {
        const auto owner = m_handles.clickedOwner();
        m_handles.drop();
        if (owner)
            Q_EMIT picked(owner);
    }
}

void WorldView::leaveEvent(QEvent* /*event*/) {
    m_handles.hover(std::nullopt);
}

void WorldView::wheelEvent(QWheelEvent* event) {
    if (m_handles.isDragging())
        return;
    m_viewer.zoom(event->angleDelta().y() / double{QWheelEvent::DefaultDeltasPerStep}, event->position());
    m_handles.hover(std::nullopt);
    redraw();
}

void WorldView::resizeEvent(QResizeEvent* event) {
    fitPicture();
    SceneView::resizeEvent(event);
}

} // namespace camscope
