#pragma once

#include "core/model/data/takes.h"

namespace camscope {

/// The name of the column that tells cameras apart, or nothing. `lines` has a row for each line of a file,
/// and no numbers if that has no frame column.
///
/// A column that only says which camera is active is not one: its cameras never share a frame.
std::string findCameraColumn(const RowTable& lines);

} // namespace camscope
