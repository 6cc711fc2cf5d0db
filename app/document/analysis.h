#pragma once

#include "app/document/camera_track.h"
#include "camscope/analysis/compare.h"
#include "core/formats/session/comparison_settings.h"

namespace camscope {

struct AnalysisRequest {
    CameraTrack a;
    std::optional<CameraTrack> b;
    ComparisonSettings settings;
    Levels levels{};
};

/// What a pass over the whole of tracks A and B gives. Each track in it has its summary, and all but A have
/// their runs.
struct AnalysisResult {
    std::optional<CameraTrack> a;        ///< Nothing until the first pass.
    std::optional<CameraTrack> unedited; ///< A with no edits, unless it takes none.
    std::optional<CameraTrack> b;
    EventList events;

    /// Of the takes on show, and of all takes and cameras. Null if there is no B, or it could not be
    /// compared.
    std::shared_ptr<const Comparison> comparison;
    std::shared_ptr<const Comparison> overall;
    std::vector<Column> measures; ///< The distance and the angle between the takes on show.
    std::string report;           ///< As `diff` prints it, or why there is no comparison.

    /// `unedited` if A has edits, and otherwise null.
    const CameraTrack* ghost() const;

    /// The report in a line. Empty without a B.
    QString verdict() const;
};

/// Slow, and for a job. What `earlier` has already run is not run again. Empty if `stop` was requested.
AnalysisResult analyse(const AnalysisRequest& request, const AnalysisResult& earlier,
                       const std::stop_token& stop);

} // namespace camscope
