#pragma once

#include <QSurfaceFormat>

#include <optional>

namespace camscope {

/// The format for the 3D views, or nothing if this display has no OpenGL 3.2. It is probed once.
const std::optional<QSurfaceFormat>& sceneFormat();

} // namespace camscope
