#pragma once

#include "camscope/model/event.h"
#include "camscope/rigs/boss/frame.h"

namespace camscope::boss {

void noteFrame(const Frame& before, const Frame& after, EventNotes& notes);

} // namespace camscope::boss
