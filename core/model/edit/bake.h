#pragma once

#include "camscope/model/recording.h"

namespace camscope {

/// A recording of inputs alone that runs, with no edits, as `recording` does under `edits`.
/// Each edit becomes a setting or cells of a column where it can, and a line of the script where it cannot.
/// It has the one take. Frame numbers, notes and the inputs' gaps are kept. Its source is never observed.
Recording bakeEdits(const Recording& recording, const EditList& edits);

} // namespace camscope
