#pragma once

#include "app/launch/problems.h"
#include "camscope/base/error.h"
#include "core/formats/json_value.h"

namespace camscope {

/// To standard output. Each throws an Error if that cannot be written.
void printText(std::string_view text);
void printJson(const Json& object);

} // namespace camscope
