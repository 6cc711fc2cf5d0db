#pragma once

#include "core/formats/melee/melee_data.h"

namespace camscope::slippi {

/// A stage's ground, fixed platforms and blast zone.
Shapes sceneryOf(const StageData& stage);

Solid solidOf(const Platform& platform);

/// The blast zone that sceneryOf() drew, which is all that a session keeps of it.
std::optional<match::Rect> blastZoneIn(const Shapes& scenery);

} // namespace camscope::slippi
