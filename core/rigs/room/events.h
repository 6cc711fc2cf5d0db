#pragma once

#include "camscope/model/event.h"
#include "camscope/rigs/room/frame.h"

namespace camscope::room {

void noteFrame(const Frame& before, const Frame& after, EventNotes& notes);

} // namespace camscope::room
