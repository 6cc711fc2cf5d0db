#pragma once

#include "core/analysis/fit/fit.h"

namespace camscope::fitting {

/// One recorded column, as the rig's field would hold it and on the rows of the inputs.
struct Observed {
    const Field* field = nullptr;
    Column column; ///< Whatever is not a finite number is a gap.
    bool isCategorical = false;
    bool isCamera = false; ///< Part of the eye or the look-at.
};

/// The recorded values that a fit tries to reproduce.
struct RecordedCamera {
    std::vector<Observed> columns;
    FrameRange frames; ///< From the first row that has a value to the last.
};

/// The problem's own offset, or else the one at which a comparison would pair the frames.
std::int64_t offsetOf(const FitProblem& problem);

/// Throws an Error if there is nothing to compare.
RecordedCamera targetOf(const FitProblem& problem);

} // namespace camscope::fitting
