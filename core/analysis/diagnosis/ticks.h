#pragma once

#include "core/analysis/diagnosis/clip.h"

/// Telling a fixed time step from the motion that it leaves.
namespace camscope::diagnosis {

/// Motion in which each frame goes a whole number of equal steps.
struct Stepping {
    double rate = 0;       ///< Steps a second.
    double frameRate = 0;  ///< Over the same frames.
    bool isRegular = true; ///< The steps keep time, as a clock's ticks do.
    /// There is a step for each frame, but some frames have none and others two.
    bool dropsAndDoubles = false;
};

/// Nothing unless `part` moves in whole steps over `frames`.
std::optional<Stepping> steppingOf(const Clip& clip, Part part, FrameRange frames);

/// How often `slips` come, in hertz, if they keep time. Some may be missing, as when the camera rests.
std::optional<double> beatOf(const Clip& clip, Spikes slips);

} // namespace camscope::diagnosis
