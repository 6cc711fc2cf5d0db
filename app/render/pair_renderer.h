#pragma once

#include "scenes/offscreen_renderer.h"
#include "scenes/scene_runs.h"

namespace camscope {

/// Draws two lenses side by side: A and B, or else the unedited camera and the edited one. Each is captioned
/// with the values that it alone has.
class PairRenderer {
public:
    /// Throws an Error if `runs` has neither a B nor an edit.
    PairRenderer(SceneRuns runs, QSize size);

    /// `scene` is that of `snapshot`, which is a frame of A.
    QImage take(Scene scene, const FrameSnapshot& snapshot);

private:
    OverlayRuns m_overlays;
    QSize m_size;
    OffscreenRenderer m_renderer;
    bool m_isEdited;
    QStringList m_ownChanges;
    QStringList m_otherChanges;
};

} // namespace camscope
