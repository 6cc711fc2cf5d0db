#pragma once

#include "core/model/run/event.h"
#include "core/rigs/room/frame.h"

namespace camscope::room {

void noteFrame(const Frame& before, const Frame& after, EventNotes& notes);

} // namespace camscope::room
