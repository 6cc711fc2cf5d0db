#pragma once

#include "camscope/formats/mapping.h"
#include "core/formats/log/table.h"

namespace camscope {

/// Reads the rows of a log that names no rig, and gives `recording` their columns under camscope's names.
/// `stated` is the file's own word on its axes. `preview` is filled in.
Table readMappedColumns(RowReader& rows, const MappingChoice& choice, std::optional<Orientation> stated,
                        Recording& recording, LogPreview& preview);

} // namespace camscope
