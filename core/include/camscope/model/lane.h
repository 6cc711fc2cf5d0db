#pragma once

#include "camscope/model/field.h"
#include "camscope/model/frames.h"
#include "camscope/model/legend.h"

#include <vector>

namespace camscope {

/// What a lane shows on one frame. With a blank legend entry it shows nothing.
struct LaneMark {
    LegendEntry legendEntry{};
    std::optional<std::int32_t> number{}; ///< Written on the span: a room, a mode.

    friend bool operator==(const LaneMark&, const LaneMark&) = default;
};

struct LaneSpan {
    FrameRange frames;
    LaneMark mark;

    friend bool operator==(const LaneSpan&, const LaneSpan&) = default;
};

/// A row of the timeline, or a thin strip along one.
struct Lane {
    std::string title; ///< If empty, the owner's name is used.
    std::optional<GroupId> owner{};
    bool isStrip = false; ///< Drawn under the row that has the same owner.
    int topic = 0;        ///< The rig's own number for this kind of lane.
    int slot = 0;
    std::vector<LaneSpan> spans{}; ///< In order, and never overlapping.

    /// Notes `mark` for `frame`, which must come after all that the lane has.
    void extend(FrameIndex frame, const LaneMark& mark) {
        if (mark.legendEntry.isBlank())
            return;
        if (!spans.empty() && spans.back().frames.last == frame - 1 && spans.back().mark == mark)
            spans.back().frames.last = frame;
        else
            spans.push_back({{frame, frame}, mark});
    }

    /// Drops what it has for `frame` and all after it.
    void forgetFrom(FrameIndex frame) {
        std::erase_if(spans, [&](const LaneSpan& span) { return span.frames.first >= frame; });
        if (!spans.empty())
            spans.back().frames.last = std::min(spans.back().frames.last, frame - 1);
    }
};

} // namespace camscope
