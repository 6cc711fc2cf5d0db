#pragma once

#include "camscope/model/event.h"
#include "camscope/rigs/match/frame.h"

namespace camscope::match {

void noteFrame(const Frame& before, const Frame& after, EventNotes& notes);

} // namespace camscope::match
