#pragma once

#include "camscope/model/recording.h"

/// How the program reports to the shell that started it.
namespace camscope {

enum class ExitStatus : std::uint8_t { Fine = 0, Differ = 1, BadInput = 2 };

/// One line on standard error.
void printProblem(std::string_view message);
void printWarnings(const std::string& file, const Recording& recording);

} // namespace camscope
