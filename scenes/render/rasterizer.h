#pragma once

#include "scenes/render/batches.h"

#include <QImage>

namespace camscope {

/// Draws `list` as Engine and its shaders do, but with no display, no OpenGL and on any thread.
/// `glyphs` is the atlas's image. Throws std::bad_alloc if the picture does not fit in memory.
QImage rasterize(const DrawList& list, const QImage& glyphs, QSize size);

} // namespace camscope
