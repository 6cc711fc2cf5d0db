#include "scenes/render/surface.h"

#include "scenes/render/engine.h"

#include <QGuiApplication>
#include <QOffscreenSurface>
#include <QPainter>
#include <QPlatformSurfaceEvent>
#include <QWidget>
#include <QWindow>

namespace camscope {
namespace {

class SceneWindow : public QWindow {
public:
    SceneWindow(const GlyphAtlas& atlas, Surface::Compose compose)
        : m_atlas(atlas), m_compose(std::move(compose)) {
        setSurfaceType(OpenGLSurface);
        setFlags(flags() | Qt::WindowTransparentForInput | Qt::WindowDoesNotAcceptFocus);
        // Qt 6.4 ignores the first of those on Wayland, where a mask is the region that takes input.
        if (QGuiApplication::platformName().startsWith("wayland"))
            setMask(QRegion(-1, -1, 1, 1));
    }

    void redraw(const QRectF& viewport) {
        m_viewport = viewport;
        requestUpdate();
    }

protected:
    bool event(QEvent* event) override {
        if ((event->type() == QEvent::UpdateRequest || event->type() == QEvent::Expose) && isExposed()) {
            if (!m_engine)
                m_engine.emplace(*this, m_atlas);
            m_engine->draw(m_compose(), m_viewport, devicePixelRatio());
        } else if (event->type() == QEvent::PlatformSurface &&
                   static_cast<QPlatformSurfaceEvent*>(event)->surfaceEventType() ==
                       QPlatformSurfaceEvent::SurfaceAboutToBeDestroyed) {
            m_engine.reset();
        }
        return QWindow::event(event);
    }

private:
    const GlyphAtlas& m_atlas;
    Surface::Compose m_compose;
    std::optional<Engine> m_engine;
    QRectF m_viewport{0, 0, 1, 1};
};

class NativeSurface final : public Surface {
public:
    NativeSurface(QWidget& parent, const GlyphAtlas& atlas, Compose compose)
        : m_window(new SceneWindow(atlas, std::move(compose))),
          m_container(QWidget::createWindowContainer(m_window, &parent)) {
        m_container->setAttribute(Qt::WA_TransparentForMouseEvents);
        m_container->setAcceptDrops(false);
        m_container->setFocusPolicy(Qt::NoFocus);
    }

    void redraw(const QRect& place, const QRectF& viewport) override {
        m_container->setGeometry(place);
        m_window->redraw(viewport);
    }

private:
    SceneWindow* m_window; ///< The container owns it.
    std::unique_ptr<QWidget> m_container;
};

class CopiedSurface final : public QWidget, public Surface {
public:
    CopiedSurface(QWidget& parent, const GlyphAtlas& atlas, Compose compose)
        : QWidget(&parent), m_atlas(atlas), m_compose(std::move(compose)) {
        setAttribute(Qt::WA_TransparentForMouseEvents);
        setAttribute(Qt::WA_OpaquePaintEvent);
    }

    void redraw(const QRect& place, const QRectF& viewport) override {
        setGeometry(place);
        m_viewport = viewport;
        m_picture = {};
        update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        if (!m_engine) {
            m_offscreen.create();
            m_engine.emplace(m_offscreen, m_atlas);
        }
        if (const QSize pixels = size() * devicePixelRatio(); m_picture.size() != pixels) {
            m_picture = m_engine->capture(m_compose(), m_viewport, pixels);
            m_picture.reinterpretAsFormat(QImage::Format_RGB32);
        }
        QPainter(this).drawImage(rect(), m_picture);
    }

private:
    const GlyphAtlas& m_atlas;
    Compose m_compose;
    QOffscreenSurface m_offscreen;
    std::optional<Engine> m_engine;
    QRectF m_viewport{0, 0, 1, 1};
    QImage m_picture; ///< Null once it is out of date.
};

} // namespace

std::unique_ptr<Surface> Surface::make(Kind kind, QWidget& parent, const GlyphAtlas& atlas, Compose compose) {
    if (kind == Kind::Native)
        return std::make_unique<NativeSurface>(parent, atlas, std::move(compose));
    return std::make_unique<CopiedSurface>(parent, atlas, std::move(compose));
}

} // namespace camscope
