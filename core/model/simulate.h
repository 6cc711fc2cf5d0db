#pragma once

#include "camscope/model/recording.h"

namespace camscope {

/// Runs the rig over all of `recording` and gives a column for each of `fields`. Throws a fault as an Error.
std::vector<Column> simulate(const Recording& recording, const EditList& edits,
                             std::span<const FieldId> fields);

/// The state fields of the groups in use, in the order of a trace's columns.
std::vector<FieldId> stateFieldsInUse(const Recording& recording, const EditList& edits);

} // namespace camscope
