#pragma once

#include "app/launch/problems.h"
#include "camscope/base/error.h"
#include "core/formats/json_value.h"

namespace camscope {

/// To standard output. Each throws an Error if that cannot be written.
void printText(std::string_view text);
void printJson(const Json& object);

/// Adds the warnings of `file` to `warnings`, each with the file in front.
void collectWarnings(std::vector<std::string>& warnings, const std::string& file, const Recording& recording);

} // namespace camscope
