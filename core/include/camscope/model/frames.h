#pragma once

#include <cstdint>
#include <limits>

namespace camscope {

/// A frame's place in a recording, from 0.
using FrameIndex = std::int32_t;

constexpr FrameIndex maxFrameCount = 10'000'000;

/// Frames from `first` to `last`, both included.
struct FrameRange {
    static constexpr FrameIndex open = std::numeric_limits<FrameIndex>::max();

    FrameIndex first = 0;
    FrameIndex last = open;

    constexpr bool contains(FrameIndex frame) const { return first <= frame && frame <= last; }
    constexpr bool contains(FrameRange other) const { return first <= other.first && other.last <= last; }

    friend constexpr bool operator==(FrameRange, FrameRange) = default;
};

} // namespace camscope
