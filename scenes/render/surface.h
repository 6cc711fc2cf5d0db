#pragma once

#include "scenes/render/batches.h"

#include <QWindow>

#include <functional>
#include <memory>

namespace camscope {

class GlyphAtlas;

/// A native window in which Qt3D draws a list. It draws only when asked, so an idle one costs nothing.
/// It takes no input: that falls through to the widget beneath.
class Surface : public QWindow {
public:
    /// `compose` gives the list for each frame, and may add to `atlas` as it does.
    Surface(const QSurfaceFormat& format, const GlyphAtlas& atlas, std::function<const DrawList&()> compose);
    ~Surface() override;

    /// Where the picture lies, in shares of this window. It may reach outside.
    void setViewport(const QRectF& viewport) { m_viewport = viewport; }

protected:
    bool event(QEvent* event) override;

private:
    struct Engine;

    void draw();

    const GlyphAtlas& m_atlas;
    std::function<const DrawList&()> m_compose;
    std::unique_ptr<Engine> m_engine;
    QRectF m_viewport{0, 0, 1, 1};
    int m_atlasRevision = -1;
};

} // namespace camscope
