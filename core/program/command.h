#pragma once

#include "camscope/model/recording.h"

#include <filesystem>

namespace camscope::program {

/// The words of `line`, by a shell's rules for spaces, quotes and backslashes. Nothing is expanded. Throws an
/// Error if there are none, or a quote is left open.
std::vector<std::string> splitCommand(std::string_view line);

/// The files that the command's words name: the program itself, or its script.
std::vector<std::filesystem::path> filesNamedBy(const ProgramCommand& command);

} // namespace camscope::program
