#pragma once

#include "camscope/model/error.h"
#include "camscope/model/recording.h"

#include <nlohmann/json_fwd.hpp>

namespace camscope {

using Json = nlohmann::ordered_json;

/// To standard output. Each throws an Error if that cannot be written.
void printText(std::string_view text);
void printJson(const Json& object);

/// One line on standard error.
void printProblem(std::string_view message);
void printWarnings(const std::string& file, const Recording& recording);

/// A number that reads back to the same value, or "nan", "inf" or "-inf", which JSON has no numbers for.
Json toJson(Value value);

} // namespace camscope
