#pragma once

#include "camscope/model/recording.h"

namespace camscope {

/// Runs the rig over all of `recording` and gives a column for each of `fields`. Throws a fault as an Error.
std::vector<Column> simulate(const Recording& recording, const EditList& edits,
                             std::span<const FieldId> fields);

/// What `camscope run` writes: the inputs with `edits` in them, and every state column of the groups in use.
/// With `globs`, only the columns that match one. Throws an Error for a fault, or a glob that matches
/// nothing.
Recording recordRun(const Recording& recording, const EditList& edits,
                    std::span<const std::string> globs = {});

} // namespace camscope
