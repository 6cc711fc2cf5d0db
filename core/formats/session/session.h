#pragma once

#include "camscope/model/recording.h"
#include "core/formats/session/comparison_settings.h"
#include "core/model/camera/viewpoint.h"
#include "core/model/edit/tuning.h"

#include <map>

namespace camscope {

/// One of the cameras that a session offers.
struct SideChoice {
    std::size_t recording = 0;
    bool observed = false;                ///< The recording's own state columns, rather than its rig's run.
    std::optional<std::size_t> variant{}; ///< For B: the rig's run under this variant of its recording's.

    friend bool operator==(const SideChoice&, const SideChoice&) = default;
};

struct SavedComparison {
    SideChoice first;
    std::optional<SideChoice> second{};
    ComparisonSettings settings{};

    friend bool operator==(const SavedComparison&, const SavedComparison&) = default;
};

struct SavedView {
    std::optional<Viewpoint> world; ///< Without it, the view frames everything.
    bool follows = false;
    std::vector<std::string> hiddenLayers;
    std::vector<std::string> plots;
    std::optional<FrameRange> timeline; ///< What it is zoomed in on.

    friend bool operator==(const SavedView&, const SavedView&) = default;
};

/// What a .camscope file holds (docs/reference/session-files.md).
struct Session {
    std::vector<RecordingPtr> recordings;        ///< At least one.
    Tuning tuning{};                             ///< That of A's recording.
    std::vector<Bookmark> bookmarks{};           ///< They may lie past A's end.
    std::optional<SavedComparison> comparison{}; ///< Without it, the recordings open as loose files would.
    FrameIndex cursor = 0;
    std::optional<FrameRange> range{};
    std::optional<GroupId> selection{};
    std::optional<SavedView> view{};
    std::map<std::size_t, Tuning>
        otherTunings{}; ///< Those of the recordings other than A's, by their places.
    Levels levels{};

    const Recording& recordingA() const {
        return *recordings.at(comparison ? comparison->first.recording : 0);
    }

    /// Whether A is its rig's run, to which the edits apply, rather than what was recorded.
    bool showsRun() const { return comparison ? !comparison->first.observed : !recordingA().playsBack(); }
};

} // namespace camscope
