#include "scenes/offscreen_renderer.h"

#include "scenes/lens_view.h"
#include "scenes/render/rasterizer.h"
#include "scenes/render/text_panel.h"

#include <QPainter>

#include <algorithm>

namespace camscope {
namespace {

constexpr QSize plainSize(1280, 720);
constexpr int textHeight = 13;

/// Up to this many pixels, a picture is drawn twice as large and shrunk, which smooths the solids' edges.
constexpr int maxSmoothedPixels = 1920 * 1200;

} // namespace

OffscreenRenderer::OffscreenRenderer(ViewKind view, WorldViewer viewer, QSize size, qreal scale)
    : m_view(view), m_viewer(std::move(viewer)), m_size(size), m_scale(scale) {
    m_viewer.setHeld(false);
    m_viewer.resize(QSizeF(size) / scale);
}

qreal OffscreenRenderer::scaleFor(QSize size) {
    return std::max(1.0, std::min(size.width(), size.height()) / static_cast<qreal>(plainSize.height()));
}

QSize OffscreenRenderer::usualSize(ViewKind view, const Lens& lens) {
    if (view == ViewKind::World)
        return plainSize;
    // Most video formats need even sides.
    const int width = letterbox(lens, {maxSide, plainSize.height()}).width();
    return {view == ViewKind::Pair ? std::min(2 * width, maxSide) : width + width % 2, plainSize.height()};
}

QImage OffscreenRenderer::take(Scene scene, const QStringList& caption) {
    const QRect picture = m_view == ViewKind::Lens ? letterbox(scene.lens, m_size) : QRect({}, m_size);
    const int samples = m_size.width() * m_size.height() <= maxSmoothedPixels ? 2 : 1;
    QFont font;
    font.setPixelSize(textHeight);
    m_atlas.prepare(font, m_scale * samples);
    Canvas canvas(m_list, m_atlas, QSizeF(picture.size()) / m_scale, m_scale * samples);
    const TextPanel panel(canvas, caption);
    if (m_view == ViewKind::Lens) {
        hideOutsideLayers(scene);
        paintThroughLens(canvas, scene, {panel.rect()});
    } else {
        m_viewer.setScene(std::move(scene));
        m_viewer.paint(canvas, {panel.rect()});
    }
    panel.paint();

    const QImage drawn = rasterize(m_list, m_atlas.image(), picture.size() * samples)
                             .scaled(picture.size(), Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    QImage whole(m_size, QImage::Format_RGB32);
    if (drawn.isNull() || whole.isNull())
        throw std::bad_alloc();
    whole.fill(QColor(letterboxColour));
    QPainter(&whole).drawImage(picture.topLeft(), drawn);
    return whole;
}

} // namespace camscope
