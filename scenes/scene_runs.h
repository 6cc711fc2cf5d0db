#pragma once

#include "core/model/run/run.h"
#include "scenes/scene.h"

namespace camscope {

/// The finished runs that are drawn beside the one on show. Either may be null.
struct OverlayRuns {
    std::shared_ptr<const Run> unedited{};
    std::shared_ptr<const Run> second{};
    FrameIndex secondOffset = 0; ///< B's frame is A's plus this.
    Levels levels{};

    /// Camera B on A's `frame`, or null.
    std::shared_ptr<const FrameSnapshot> secondAt(FrameIndex frame) const;

    /// What a second lens looks through on A's `frame`: camera B, or else the unedited one. It may be null.
    std::shared_ptr<const FrameSnapshot> otherAt(FrameIndex frame) const;

    /// All to draw for `snapshot`, with the levels, the ghost and camera B. `secondSnapshot` is what
    /// secondAt() gave.
    Shapes shapesOf(const FrameSnapshot& snapshot, const FrameSnapshot* secondSnapshot) const;
};

/// `scene`, which is of `shown`, as the camera of `other` sees it.
Scene seenThrough(Scene scene, const FrameSnapshot& shown, const FrameSnapshot& other);

/// A run and its overlays: all that it takes to draw any frame.
struct SceneRuns {
    Run run;
    OverlayRuns overlays{};

    /// With a ghost if there are edits. That takes a run over the whole recording.
    static SceneRuns of(RecordingPtr recording, EditList edits);

    /// Computes as far as `frame` if it must.
    FrameSnapshot snapshotAt(FrameIndex frame);
    Shapes shapesOf(const FrameSnapshot& snapshot) const;
};

} // namespace camscope
