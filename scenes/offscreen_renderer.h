#pragma once

#include "scenes/render/glyph_atlas.h"
#include "scenes/world_viewer.h"

namespace camscope {

/// A pair is two lenses side by side, which are taken one at a time.
enum class ViewKind : std::uint8_t { World, Lens, Pair };

/// Makes pictures of a view, with no window and on any one thread. They never show handles.
class OffscreenRenderer {
public:
    static constexpr int minSide = 16;
    static constexpr int maxSide = 8192;

    /// `viewer` is where the world is seen from. `scale` is how many pixels a pixel of a line or of text
    /// takes.
    OffscreenRenderer(ViewKind view, WorldViewer viewer, QSize size, qreal scale);

    /// The scale at which a large picture looks like a small one, only sharper.
    static qreal scaleFor(QSize size);

    /// A size of the view's own shape.
    static QSize usualSize(ViewKind view, const Lens& lens);

    /// `caption` is as SceneView's.
    QImage take(Scene scene, const QStringList& caption = {});

private:
    ViewKind m_view;
    WorldViewer m_viewer;
    QSize m_size;
    qreal m_scale;
    GlyphAtlas m_atlas;
    DrawList m_list;
};

} // namespace camscope
