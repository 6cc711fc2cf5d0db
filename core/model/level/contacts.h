#pragma once

#include "core/model/level/level.h"

/// Where a camera and its level get in each other's way on one frame. The diagnosis and the views both ask
/// here, so that what is drawn is what was found.
namespace camscope::contacts {

inline constexpr LegendEntry levelEntry{"Level", {0x62, 0x70, 0x88}};
inline constexpr LegendEntry clippingEntry{"Clipping", hue::vermilion};
inline constexpr LegendEntry occlusionEntry{"Subject hidden", hue::vermilion, true};

inline constexpr Layer levelLayer{"Level", "The meshes that were added as levels"};
inline constexpr Layer contactsLayer{"Clipping and occlusion",
                                     "The ray and the triangle where the level is in the camera's way"};

/// Where the near plane, if it is known, cuts a surface or lies beyond one.
std::optional<LevelHit> atNearPlane(const Levels& levels, const Lens& lens);

/// What stands between the eye and a subject that would be in the picture.
std::optional<LevelHit> beforeSubject(const Levels& levels, const Lens& lens, Point subject);

/// Marks the triangle that was clicked on, and names its object and the place.
void addPick(Shapes& shapes, const LevelHit& hit);

/// Adds `levels`, and their contacts with `lens`. `lastEye` is where the eye came from, unless by a cut.
void addLevels(Shapes& shapes, const Levels& levels, const Lens& lens, std::optional<Point> lastEye,
               std::optional<Point> subject);

} // namespace camscope::contacts
