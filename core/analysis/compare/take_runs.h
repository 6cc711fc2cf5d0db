#pragma once

#include "camscope/model/stepper.h"

namespace camscope {

struct TakeRuns {
    std::vector<Column> columns;   ///< With a cell for each row of all takes. Those past a fault are gaps.
    std::optional<RunFault> fault; ///< Its message names the take.
};

/// Runs the rig through every take of `recording`, which has several, and records `fields`. Each take goes on
/// from the state that its timeline had where it starts. `edits` are in the rows of the take that is shown.
/// With `resync`, each step starts from the recorded state.
TakeRuns runAllTakes(const Recording& recording, const EditList& edits, std::span<const FieldId> fields,
                     bool resync = false);

} // namespace camscope
