#pragma once

#include "camscope/formats/mapping.h"
#include "camscope/model/recording.h"
#include "core/base/input_file.h"

namespace camscope {

constexpr std::size_t maxColumnCount = 4096;

/// Reads a trace (docs/traces.md) or any other log (docs/logs.md). If it names no rig, `preview` is filled
/// in. Throws an Error that names the line, the column and the cause.
Recording readTrace(InputFile& file, const MappingChoice& mapping = {},
                    std::optional<LogPreview>* preview = nullptr);

} // namespace camscope
