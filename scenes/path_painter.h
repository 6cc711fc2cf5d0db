#pragma once

#include "scenes/render/canvas.h"
#include "scenes/scene.h"

namespace camscope {

class Projector;

/// The path's colours, from slow to fast. They grow lighter, so their order shows without their hues.
inline constexpr std::array<Colour, 3> paceColours{
    {{0x38, 0x4C, 0x8C}, {0x4C, 0x96, 0xA0}, {0xE4, 0xE0, 0x9C}}};

/// Draws the scene's path and the marks of its events, if it has one and shows that layer.
void paintPath(Canvas& canvas, const Projector& projector, const Scene& scene);

/// The frame on which the eye is at the mark, or else at the part of the path, that is drawn at `pixel`.
std::optional<FrameIndex> frameOnPath(const Projector& projector, const Scene& scene, QPointF pixel);

} // namespace camscope
