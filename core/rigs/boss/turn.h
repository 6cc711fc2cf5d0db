#pragma once

#include "core/rigs/boss/frame.h"

namespace camscope::boss {

/// After this many frames at the limit, the turn is doubled.
constexpr std::int32_t patientFrames = 20;

/// A heading that comes this near to the target is put on it.
constexpr int arrivalGap = 128;

/// What a frame's turn did, in 16-bit angles.
struct Turn {
    int difference = 0;
    int pull = 0;           ///< The heading moves a quarter of this.
    std::int32_t count = 0; ///< Frames spent at the limit, before any reset.
    bool limited = false;
    bool doubled = false;
    bool snapped = false; ///< Went straight to the target.
    bool arrived = false; ///< Ended within `arrivalGap` of it.
};

/// GetPosViewDirc and CamZRotDeg2Dad: turns the heading toward the bearing from the player to the boss.
Turn turnToBoss(const Parameters& parameters, const Vec4& player, const Vec4& boss, Chase& chase);

} // namespace camscope::boss
