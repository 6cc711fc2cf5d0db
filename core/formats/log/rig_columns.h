#pragma once

#include "core/formats/log/table.h"

namespace camscope {

/// Reads the rows of a trace whose rig `recording` has, and gives it their columns.
Table readRigColumns(RowReader& rows, Recording& recording);

} // namespace camscope
