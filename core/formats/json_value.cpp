#include "core/formats/json_value.h"

#include "core/base/text.h"

#include <nlohmann/json.hpp>

#include <cmath>

namespace camscope {

Json toJson(Value value) {
    if (value.type() != ValueType::Float)
        return value.asInteger();
    if (!std::isfinite(value.asFloat()))
        return toText(value);
    // Going through the shortest text prints 0.1, not 0.10000000149011612.
    return parseNumber<double>(toText(value)).value_or(value.number());
}

} // namespace camscope
