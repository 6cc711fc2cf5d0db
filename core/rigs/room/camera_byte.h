#pragma once

#include "core/rigs/room/level.h"

namespace camscope::room {

enum class ByteKind : std::uint8_t { Snap, Ease, Post, Other };

constexpr ByteKind kindOf(std::uint8_t byte) {
    if (byte == 3)
        return ByteKind::Post;
    if (byte == 13)
        return ByteKind::Ease;
    return byte == 1 || (byte >= 6 && byte <= 12) ? ByteKind::Snap : ByteKind::Other;
}

/// The height that a byte of the follow camera asks for.
constexpr Word heightOf(std::uint8_t byte, const Level& level) {
    if (level.hasOneHeight)
        return level.baseHeight;
    switch (byte) {
    case 6:
        return 200;
    case 7:
    case 11:
        return 500;
    case 8:
        return 1600;
    case 9:
        return 2000;
    default:
        return level.baseHeight;
    }
}

constexpr bool isHeeded(std::uint8_t byte, const Level& level) {
    return !level.heedsOnlyPosts || kindOf(byte) == ByteKind::Post;
}

} // namespace camscope::room
