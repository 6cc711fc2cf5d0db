#pragma once

#include "camscope/model/recording.h"

namespace camscope {

/// The rig's run over `recording` under `edits`, cut down to `frames` and numbered from 0. The state that it
/// starts from is in its settings, so it needs nothing else to run, and it passes check() bit for bit.
///
/// `frames` may run past the end. `globs` are as for recordRun(). Throws an Error for a range that holds no
/// frame, or a fault before its end.
Recording excerpt(const Recording& recording, const EditList& edits, FrameRange frames,
                  std::span<const std::string> globs = {});

} // namespace camscope
