#pragma once

#include "app/document/open_file.h"
#include "camscope/analysis/compare.h"
#include "core/analysis/score/run_summary.h"
#include "core/model/run/run.h"

namespace camscope {

/// A side under some edits.
struct Candidate {
    Side side;
    EditList edits{};
    QString variant{}; ///< The name of those edits, where that tells two candidates apart.

    QString title() const { return variant.isEmpty() ? titleOf(*side.source) : variant; }

    /// A word for it, to head a column.
    QString role() const;
};

/// A candidate that has been run to its end.
struct Examined {
    Candidate candidate;
    std::shared_ptr<const Run> run;
    RunSummaryPtr summary;

    /// As columns(), with those of all other takes.
    Recording allTakes() const;

    /// An observed side's own, or else the run's as far as it got.
    RecordingPtr columns() const;
};

/// What a pass over a whole finished run gives. It is empty until the first pass.
struct Findings {
    std::optional<Examined> first;
    std::optional<Examined> unedited; ///< The same side with no edits, unless it is observed.
    std::optional<Examined> second;
    EventList events;
    std::shared_ptr<const Comparison> comparison; ///< Null if there is no second side, or nothing in common.
    std::shared_ptr<const Comparison>
        overall;        ///< Of all takes and cameras. `comparison` is of those on show.
    std::string report; ///< As `diff` prints it, or why there is no comparison.

    /// Null unless the first has edits.
    const Examined* ghost() const;

    /// The report in a line. Empty without a second side.
    QString verdict() const;
};

struct Inquiry {
    Candidate first;
    Run run; ///< Of the first, finished.
    std::optional<Candidate> second;
    CompareOptions options;
};

/// Slow, and for a background thread. What `earlier` has already run is not run again.
/// Empty if `stop` was requested.
Findings examine(const Inquiry& inquiry, const Findings& earlier, const std::stop_token& stop);

} // namespace camscope
