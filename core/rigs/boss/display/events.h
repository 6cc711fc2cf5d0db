#pragma once

#include "core/model/run/event.h"
#include "core/rigs/boss/frame.h"

namespace camscope::boss {

void noteFrame(const Frame& before, const Frame& after, EventNotes& notes);

} // namespace camscope::boss
