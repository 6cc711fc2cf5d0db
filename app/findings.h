#pragma once

#include "camscope/analysis/compare.h"
#include "camscope/app/open_file.h"
#include "camscope/model/event.h"
#include "camscope/model/run.h"

namespace camscope {

/// The second camera of a comparison, run to its end. It is never edited, so it is worked out once.
struct SecondSide {
    Side side;
    Run run;
    RecordingPtr columns;
};

/// What a pass over a whole finished run gives: every column, the events, and a comparison if there is one.
struct Findings {
    RecordingPtr columns;
    EventList events;
    std::shared_ptr<const SecondSide> second;
    std::shared_ptr<const Comparison> comparison; ///< Null if there is no second side, or nothing in common.
    std::string report;                           ///< As `diff` prints it, or why there is no comparison.

    /// The report in a line. Empty without a second side.
    QString verdict() const;
};

/// These are slow, and for a background thread. `first` is what `run` is a run of.
std::shared_ptr<const SecondSide> runSecondSide(const Side& side);
Findings examine(const Run& run, const Side& first, std::shared_ptr<const SecondSide> second,
                 const CompareOptions& options);

} // namespace camscope
