#pragma once

#include "camscope/model/shapes.h"
#include "core/rigs/room/frame.h"

namespace camscope::room {

constexpr Point pointOf(const Vector& v) {
    return {static_cast<float>(v.x.value()), static_cast<float>(v.y.value()),
            static_cast<float>(v.z.value())};
}

/// The game's projection. Its direction is the view matrix's, which a glance turns away from the look-at.
Lens lensOf(const State& state);

} // namespace camscope::room
