#pragma once

#include "core/analysis/score/run_summary.h"
#include "core/model/run/run.h"

#include <QString>

namespace camscope {

/// One camera over time: what a source observed, or its rig's run under some edits.
struct CameraTrack {
    RecordingPtr recording; ///< As the source has it.
    RecordingPtr runnable;  ///< The same, less any recorded value that its rig cannot hold.
    bool isObserved = false;
    EditList edits{};
    QString variant{}; ///< The name of those edits, where that tells two tracks apart.

    /// Both are null until the track has been analysed.
    std::shared_ptr<const Run> run{};
    RunSummaryPtr summary{};

    /// For a source that makes its recording anew for its edits: the ones that it made for none, and for the
    /// variant that it is compared with.
    RecordingPtr unedited{};
    RecordingPtr ofVariantB{};

    /// The state columns of `recording`. Without `mayBeInvalid`, its rig must be able to hold all their
    /// values.
    static CameraTrack observed(RecordingPtr recording, bool mayBeInvalid = true);

    /// The rig running by itself over the inputs of `recording`.
    static CameraTrack simulated(RecordingPtr recording);

    /// Those that a file's recording offers: one or both of the above, the observed one first.
    static std::vector<CameraTrack> allOf(const RecordingPtr& recording);

    /// "game.csv, recorded", or the variant's name.
    QString title() const;

    /// A word for it, to head a column.
    QString role() const;

    /// An observed track's own, or else those of the analysed run as far as it got.
    RecordingPtr columns() const { return isObserved ? recording : summary->columns; }
};

} // namespace camscope
