#pragma once

#include "core/rigs/room/context.h"

namespace camscope::room {

/// The game's CameraSwitch (0x80077C88): acts on the camera byte of the room that the player has just
/// entered.
Entry switchCamera(const Context& context, State& state);

} // namespace camscope::room
