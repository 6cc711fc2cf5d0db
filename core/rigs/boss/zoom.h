#pragma once

#include "core/rigs/boss/frame.h"

namespace camscope::boss {

/// What a frame's zoom did.
struct Zoom {
    Mode mode = Mode::Pad; ///< The mode that acted; one that begins on this frame acts from the next.
    Float from;            ///< MoveTransfer's y before it.
    Float step;
    Float asked; ///< Where the step would take y without clamping.
    bool outward = false;
    bool inward = false;
    bool prepared = false; ///< Mode 3 or 4 spent the frame working out its goal.
};

/// checkCameraDistModValue: how far the pad asks to draw back. Camera 1 uses it too.
Float zoomStep(Arithmetic fpu, const Pad& pad, Scheme scheme);

/// SetTransfer: moves MoveTransfer's y as the mode says. In mode 0 the pad may also sway the eye.
Zoom zoom(const Parameters& parameters, const Pad& pad, Scheme scheme, BossCam& cam);

} // namespace camscope::boss
