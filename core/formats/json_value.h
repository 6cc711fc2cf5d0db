#pragma once

#include "camscope/model/value.h"

#include <nlohmann/json_fwd.hpp>

namespace camscope {

using Json = nlohmann::ordered_json;

/// A number that reads back to the same value, or "nan", "inf" or "-inf", which JSON has no numbers for.
Json toJson(Value value);

} // namespace camscope
