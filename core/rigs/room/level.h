#pragma once

#include "core/rigs/room/frame.h"

namespace camscope::room {

/// The constants and special rules that the level and the character pick.
struct Level {
    Word aim = 768;         ///< From the player's origin up to the point that is followed.
    Word distance = 4096;   ///< How far behind the player the eye belongs.
    Word farthest = 4800;   ///< How far behind him it may fall.
    Word baseHeight = 1024; ///< The level's own height.
    Word lift = 0;          ///< Raises the look-at, but not the eye.

    bool postsAimAtBody = false;
    bool aimsFromFloor = false;
    bool hasOneHeight = false;
    bool resetsInsteadOfSwinging = false;
    bool ducksUpward = false;
    bool probesHeadroom = true;
    bool climbsFreely = false; ///< The eye never ducks, and seeks its height twice as hard, walls or not.
    bool heedsOnlyPosts = false;
};

constexpr Level levelOf(const Parameters& parameters) {
    constexpr int spike = 6;
    Level level;
    if (parameters.character == spike)
        level.aim = 400;

    switch (parameters.level) {
    case 3:
        level.postsAimAtBody = true;
        break;
    case 4:
        level.baseHeight = 512;
        break;
    case 7:
        level.distance = 6400;
        level.farthest = 7200;
        level.baseHeight = -1000;
        level.aimsFromFloor = true;
        level.hasOneHeight = true;
        level.resetsInsteadOfSwinging = true;
        level.ducksUpward = true;
        level.probesHeadroom = false;
        break;
    case 15:
        level.baseHeight = 512;
        level.lift = 256;
        level.climbsFreely = true;
        break;
    case 20:
    case 21:
        level.heedsOnlyPosts = true;
        break;
    default:
        break;
    }
    return level;
}

} // namespace camscope::room
