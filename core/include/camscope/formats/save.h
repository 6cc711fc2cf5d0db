#pragma once

#include "camscope/base/progress.h"
#include "camscope/model/recording.h"

namespace camscope {

constexpr std::string_view sessionExtension = ".camscope";

/// Whether `path` ends in sessionExtension.
bool namesSession(const std::string& path);
bool namesGlb(const std::string& path);

/// Writes a session file if namesSession(path), and otherwise a trace. Either appears whole or not at all.
/// Throws an Error that begins with `path`.
void saveRecording(const Recording& recording, const std::string& path, const Progress& progress = {});

} // namespace camscope
