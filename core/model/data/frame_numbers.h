#pragma once

#include "camscope/model/recording.h"

/// The command line speaks in the source's own frame numbers, and the core in rows.
namespace camscope {

/// The row of frame `number`. Throws an Error if the recording has no such frame.
FrameIndex rowOf(const Recording& recording, std::int64_t number);

/// Reads "N", "N..M" or "N.." as rows. M may be past the end. Throws Error.
FrameRange parseRows(const Recording& recording, std::string_view text);

/// "N", "N..M" or "N..".
std::string numbersOf(const Recording& recording, FrameRange rows);

} // namespace camscope
