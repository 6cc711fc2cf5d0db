#pragma once

#include "core/emulator/engine/guest_runner.h"
#include "core/emulator/trace/frame_trace.h"

namespace camscope::guest {

/// As GuestRunner::runFrame(), but a stop only ends the trace.
FrameTrace traceFrame(GuestRunner& runner, FrameIndex frame, const SourceLines& sourceLines);

} // namespace camscope::guest
