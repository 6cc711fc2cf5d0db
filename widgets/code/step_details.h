#pragma once

#include "core/emulator/trace/frame_trace.h"

#include <QString>

namespace camscope {

/// What one step read and wrote, its call stack and all registers, as HTML. Each link is another step's
/// number.
QString describeStep(const guest::FrameTrace& trace, guest::FrameTrace::StepIndex step);

} // namespace camscope
