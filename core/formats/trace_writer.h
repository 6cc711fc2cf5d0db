#pragma once

#include "camscope/model/recording.h"

#include <functional>

namespace camscope {

/// Writes `recording` as a trace (docs/traces.md), handing the text to `write` piece by piece.
void writeTrace(const Recording& recording, const std::function<void(std::string_view)>& write);

} // namespace camscope
