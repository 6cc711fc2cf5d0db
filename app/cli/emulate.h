#pragma once

#include "app/cli/commands.h"

namespace camscope {

/// `arguments.file` has the inputs, and each of `files` is "ROLE=PATH". If the guest stops, the frames before
/// that are written all the same.
ExitStatus writeEmulation(const Arguments& arguments, const std::string& profile,
                          std::span<const std::string> files, const std::string& output);

} // namespace camscope
