#pragma once

#include "camscope/model/recording.h"

#include <stop_token>

namespace camscope {

/// A recording under some edits.
struct EditedRecording {
    RecordingPtr recording;
    EditList edits{};

    friend bool operator==(const EditedRecording&, const EditedRecording&) = default;
};

/// How the view differs between two runs.
struct ViewChange {
    /// The first of these that differs on any frame is the one that is measured.
    enum class Part : std::uint8_t { Eye, Direction, FieldOfView };

    Part part = Part::Eye;
    FrameRange frames; ///< From the first frame on which it differs to the last.
    double peak = 0;   ///< In the game's units for the eye, and else in degrees.
    FrameIndex peakFrame = 0;
};

/// Over the frames that both runs reach. Nothing if their views are the same there.
std::optional<ViewChange> findViewChange(const EditedRecording& before, const EditedRecording& after,
                                         const std::stop_token& stop = {});

/// Edits to make instead of those that were made.
struct Alternative {
    std::string label; ///< For a button.
    EditList edits;
};

struct EditEffect {
    std::string text; ///< A sentence.
    std::optional<FrameIndex> peakFrame{};
    std::vector<Alternative> alternatives{};
};

/// What came of the edits that `after` has and `before` lacks. Where nothing did, it tries what the user may
/// have meant, and offers only what does change the view. That takes a few runs.
EditEffect explainEdits(const EditedRecording& before, const EditedRecording& after,
                        const std::stop_token& stop = {});

/// Those of `after` that `before` lacks.
EditList newEdits(const EditList& before, const EditList& after);

} // namespace camscope
