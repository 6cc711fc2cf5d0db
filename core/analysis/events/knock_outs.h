#pragma once

#include "core/model/run/event.h"

namespace camscope {

/// `events` with one for each KO that starts within `frameCount` frames. A fighter that is out of play is not
/// off screen, so those events lose such frames.
EventList withKnockOuts(EventList events, const Recording& recording, FrameIndex frameCount);

} // namespace camscope
