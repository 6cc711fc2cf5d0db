#pragma once

#include "camscope/model/edit.h"

namespace camscope {

/// Decides the frames that a new edit covers.
struct EditScope {
    enum class Kind : std::uint8_t {
        Automatic, ///< A parameter throughout, an input from the cursor on, and state on the cursor's frame.
        ThisFrame,
        Range,
        FromHere,
        Everywhere,
    };

    Kind kind = Kind::Automatic;
    FrameIndex cursor = 0;
    std::optional<FrameRange> range{};

    FrameRange framesFor(const Field& field) const;
};

/// Whether `edit` writes state on more than one frame, and so keeps the rig from moving it.
bool holdsState(const Schema& schema, const Edit& edit);

} // namespace camscope
