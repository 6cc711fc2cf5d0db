#pragma once

#include "scenes/render/batches.h"

#include <QImage>

#include <memory>

class QOffscreenSurface;
class QWindow;

namespace camscope {

class GlyphAtlas;

/// Draws lists with Qt3D, and only when asked, so an idle one costs nothing. `viewport` is where the picture
/// lies, in shares of what is drawn on, and may reach outside that.
class Engine {
public:
    Engine(QWindow& window, const GlyphAtlas& atlas);
    Engine(QOffscreenSurface& surface, const GlyphAtlas& atlas);
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;
    ~Engine();

    /// Into the window.
    void draw(const DrawList& list, const QRectF& viewport, double pixelRatio);

    /// Off the screen. `size` is in pixels.
    QImage capture(const DrawList& list, const QRectF& viewport, QSize size);

private:
    struct Graph;

    void load(const DrawList& list, const QRectF& viewport);

    std::unique_ptr<Graph> m_graph;
    const GlyphAtlas& m_atlas;
    int m_atlasRevision = -1;
};

} // namespace camscope
