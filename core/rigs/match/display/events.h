#pragma once

#include "core/model/run/event.h"
#include "core/rigs/match/frame.h"

namespace camscope::match {

void noteFrame(const Frame& before, const Frame& after, EventNotes& notes);

} // namespace camscope::match
