#pragma once

#include "camscope/model/recording.h"

namespace camscope {

/// A log with its camera in the columns that need no convention: `time` in seconds, `forward.*` and `up.*`
/// where it has more than a look-at, and a vertical `fov` in degrees. Its other columns stay. A trace comes
/// back as it is.
Recording withStandardColumns(Recording recording);

} // namespace camscope
