#pragma once

#include "camscope/formats/input_file.h"
#include "camscope/model/recording.h"

namespace camscope {

constexpr std::size_t maxColumnCount = 4096;

/// Reads a trace (docs/traces.md). Throws an Error that names the line, the column and the cause.
Recording readTrace(InputFile& file);

} // namespace camscope
