#include "scenes/scene_view.h"

#include "core/base/platform/system.h"
#include "scenes/path_painter.h"
#include "scenes/picking.h"
#include "scenes/render/opengl.h"
#include "scenes/render/projector.h"
#include "scenes/render/surface.h"
#include "scenes/render/text_panel.h"

#include <QApplication>
#include <QLabel>
#include <QMouseEvent>
#include <QPainter>
#include <QVBoxLayout>

namespace camscope {

SceneView::SceneView(QWidget* parent) : QWidget(parent) {
    setMinimumSize(200, 140);
    setFocusPolicy(Qt::ClickFocus);
    setContextMenuPolicy(Qt::PreventContextMenu); // A right-drag starts with the same press.
    if (sceneFormat()) {
        m_surface = Surface::make(platform::isWindows ? Surface::Kind::Copied : Surface::Kind::Native, *this,
                                  m_atlas, [this]() -> const DrawList& { return compose(); });
        return;
    }
    auto* notice = new QLabel(
        tr("This view needs OpenGL 3.2, which this display does not have. Everything else works.\n\nInstall "
           "your graphics card's driver, or Mesa's software renderer (%1), and start camscope again.")
            .arg(platform::isWindows ? tr("its opengl32.dll, beside camscope.exe") : "libgl1-mesa-dri"));
    notice->setObjectName("noOpenGl");
    notice->setStyleSheet("color: lightgrey"); // The view is dark in both themes.
    notice->setAlignment(Qt::AlignCenter);
    notice->setWordWrap(true);
    (new QVBoxLayout(this))->addWidget(notice);
}

SceneView::~SceneView() = default;

void SceneView::setScene(Scene scene) {
    adopt(scene);
    m_scene = std::move(scene);
    redraw();
}

void SceneView::setCaption(QStringList rows) {
    m_caption = std::move(rows);
    redraw();
}

void SceneView::setCrop(double left, double right) {
    m_cropLeft = left;
    m_cropRight = right;
    redraw();
}

std::optional<QPointF> SceneView::positionOf(Point point) const {
    const auto screenPoint = projector().toScreen(point);
    return screenPoint ? std::optional(screenPoint->pixel + pictureRect().topLeft()) : std::nullopt;
}

void SceneView::redraw() {
    if (m_surface == nullptr)
        return;
    const QRect whole = pictureRect();
    const int left = qRound(m_cropLeft * whole.width());
    const double width = std::max(1, qRound(m_cropRight * whole.width()) - left);
    m_surface->redraw({whole.left() + left, whole.top(), static_cast<int>(width), whole.height()},
                      {-left / width, 0, whole.width() / width, 1});
}

void SceneView::mousePressEvent(QMouseEvent* event) {
    m_pressedAt = event->pos();
}

void SceneView::mouseDoubleClickEvent(QMouseEvent* event) {
    // It is for whatever holds the view, which may maximise it.
    if (event->button() == Qt::LeftButton)
        event->ignore();
    else
        mousePressEvent(event);
}

void SceneView::mouseReleaseEvent(QMouseEvent* event) {
    const bool isClick =
        (event->pos() - m_pressedAt).manhattanLength() < QApplication::startDragDistance() / 2;
    if (event->button() == Qt::LeftButton && isClick && m_surface != nullptr)
        click(event->position() - pictureRect().topLeft());
    else if (event->button() == Qt::RightButton && isClick)
        Q_EMIT menuRequested(event->globalPosition().toPoint());
}

void SceneView::click(QPointF pixel) {
    const auto eye = projector().toScreen(m_scene.lens.eye);
    const bool isOnEye = eye && (eye->pixel - pixel).manhattanLength() < pickingReach;
    if (const auto frame = isOnEye ? std::nullopt : frameOnPath(projector(), m_scene, pixel)) {
        Q_EMIT frameChosen(*frame);
        return;
    }
    const std::optional<GroupId> owner = pick(m_scene, projector(), m_labels, pixel);
    const std::optional<LevelHit> hit =
        owner ? std::nullopt : pickLevel(m_scene, projector(), cutaway(), pixel);
    Q_EMIT picked(owner);
    Q_EMIT levelPicked(hit);
}

void SceneView::resizeEvent(QResizeEvent* /*event*/) {
    redraw();
}

void SceneView::paintEvent(QPaintEvent* /*event*/) {
    QPainter(this).fillRect(rect(), QColor(letterboxColour));
}

const DrawList& SceneView::compose() {
    m_atlas.prepare(font(), devicePixelRatio());
    Canvas canvas(m_list, m_atlas, pictureRect().size(), devicePixelRatio());
    TextPanel caption(canvas, m_caption);
    caption.moveBy({m_cropLeft * pictureRect().width(), 0});
    m_labels = paintScene(canvas, caption.rect());
    caption.paint();
    return m_list;
}

} // namespace camscope
