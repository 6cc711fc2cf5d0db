#pragma once

#include "scenes/render/batches.h"

#include <QRect>

#include <functional>
#include <memory>

class QWidget;

namespace camscope {

class GlyphAtlas;

/// The part of a widget in which OpenGL draws. It takes no input: that falls through to the widget.
class Surface {
public:
    enum class Kind : std::uint8_t {
        Native, ///< A child window, which is the faster.
        Copied, ///< Drawn off the screen. It is for Windows, as OpenGL shows in no child window under
                ///< Debian's Wine.
    };

    /// Gives the list for a frame, and may add to the atlas as it does.
    using Compose = std::function<const DrawList&()>;

    /// It needs sceneFormat().
    static std::unique_ptr<Surface> make(Kind kind, QWidget& parent, const GlyphAtlas& atlas,
                                         Compose compose);

    virtual ~Surface() = default;

    /// Draws soon at `place` in its parent. `viewport` is as for Engine.
    virtual void redraw(const QRect& place, const QRectF& viewport) = 0;
};

} // namespace camscope
