#pragma once

#include "core/rigs/boss/frame.h"

namespace camscope::boss {

struct Placement {
    Camera camera;
    Float share; ///< How much of the zoom's range lies behind the eye: 1 at the near end, 0 at the far end.
    Float tilt;
    Float lift;
    bool bare = false; ///< The mode is not 0 to 4, so there is no sway, tilt or lift.
};

/// Where `cam`'s MoveTransfer and angles put the eye and the look-at, before any quake.
Placement place(const Parameters& parameters, const Vec4& player, const BossCam& cam);

} // namespace camscope::boss
