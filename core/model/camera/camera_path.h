#pragma once

#include "camscope/model/recording.h"
#include "core/model/camera/timebase.h"

#include <cmath>

namespace camscope {

/// A camera on every frame of a run, whatever its source.
struct CameraPath {
    Axes axes;
    Timebase timebase;
    std::vector<Lens> lenses;    ///< The eye is NaN on a frame where the source has no camera.
    std::vector<Point> subjects; ///< Empty if it follows no one thing, and NaN where that is missing.
    bool knowsDirection = true;  ///< As in CameraInfo.
    bool knowsFov = true;

    FrameIndex size() const { return static_cast<FrameIndex>(lenses.size()); }
    bool has(FrameIndex frame) const { return !std::isnan(lenses[frame].eye.x); }
};

/// It ends early if the rig faults.
CameraPath pathOf(const Recording& recording, const EditList& edits = {});

} // namespace camscope
