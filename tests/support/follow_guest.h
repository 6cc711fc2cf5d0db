#pragma once

#include "core/formats/profile/profile.h"

#include "tests/support/support.h"

namespace camscope::test {

/// The profile of tests/guests/follow.
inline std::string followProfile() {
    return sourcePath("tests/data/profile-v1.json").string();
}

inline RoleFiles followFiles() {
    return {{"game", CAMSCOPE_TEST_GUESTS "/follow/follow.elf"}};
}

/// Inputs in which the player's x is twice the frame's number.
inline Recording walk(int frames) {
    std::string text = "frame,in.player.x,in.shy\n";
    for (int frame = 0; frame < frames; ++frame)
        text += std::to_string(frame) + ',' + std::to_string(2 * frame) + ",1\n";
    return parseTrace(text);
}

} // namespace camscope::test
