#pragma once

#include "app/launch/arguments.h"

namespace camscope {

/// Runs the window until it is closed. Either file may be empty. `frame` is by the first one's own numbers.
void openWindow(const FileArguments& arguments, const std::string& other, std::optional<std::int64_t> frame);

} // namespace camscope
