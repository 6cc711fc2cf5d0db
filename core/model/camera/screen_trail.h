#pragma once

#include "camscope/model/shapes.h"

#include <span>

namespace camscope {

inline constexpr LegendEntry screenTrailEntry{"Subject on screen", hue::white, true};

/// It only makes sense through the lens, so the world view never shows it.
inline constexpr Layer screenTrailLayer{"Subject on screen",
                                        "In the Lens: where the subject was in the picture, for two seconds"};

/// Adds a line that `lens` sees on the places where each of `earlier` saw its one of `subjects`.
void addScreenTrail(Shapes& shapes, const Lens& lens, Point subject, std::span<const Lens> earlier,
                    std::span<const Point> subjects);

} // namespace camscope
