#pragma once

#include "camscope/base/error.h"
#include "camscope/model/recording.h"
#include "core/formats/json_value.h"

namespace camscope {

/// To standard output. Each throws an Error if that cannot be written.
void printText(std::string_view text);
void printJson(const Json& object);

/// One line on standard error.
void printProblem(std::string_view message);
void printWarnings(const std::string& file, const Recording& recording);

} // namespace camscope
