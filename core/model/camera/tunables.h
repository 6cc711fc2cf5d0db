#pragma once

#include "camscope/model/recording.h"

/// What users may edit in a camera that a program or a guest works out.
namespace camscope {

/// The column with a camera's own reasons, a line for each.
constexpr std::string_view whyColumn = "why";

/// As Field::columnName().
std::string columnNameOf(const Tunable& tunable);

/// Whether it is a field. If not, its column is only passed on.
bool isEditable(const Tunable& tunable);

/// Null if there is none of that name.
const Tunable* findTunable(std::span<const Tunable> tunables, std::string_view name);

/// Throws an Error unless each has a name that is safe to write and its own, and a default within its limits.
void requireSound(std::span<const Tunable> tunables);

/// `recording`, with what its script does to inputs and parameters in their columns, as a log can hold it.
/// One with no tunables comes back as it is.
Recording withScriptAsColumns(Recording recording);

} // namespace camscope
