#pragma once

#include "camscope/model/recording.h"

namespace camscope {

/// False for a log that names no rig.
bool canSimulate(const Recording& recording);

/// Throws an Error unless canSimulate().
void requireSimulable(const Recording& recording);

/// The state fields of the groups in use, in the order of a trace's columns.
std::vector<FieldId> stateInUse(const Recording& recording, const EditList& edits);

/// Runs the rig over all of `recording` and gives a column for each of `fields`. Throws a fault as an Error.
std::vector<Column> simulate(const Recording& recording, const EditList& edits,
                             std::span<const FieldId> fields);

/// What `camscope run` writes: the inputs with `edits` in them, and every state column of the groups in use.
/// With `globs`, only the columns that match one. Throws an Error for a log with no rig, a fault, or a glob
/// that matches nothing.
Recording recordRun(const Recording& recording, const EditList& edits,
                    std::span<const std::string> globs = {});

} // namespace camscope
