#include "core/formats/json_value.h"

#include "core/base/text.h"

#include <nlohmann/json.hpp>

#include <cmath>

namespace camscope {

Json toJson(Value value) {
    if (value.type() == ValueType::UInt64)
        return value.wideBits();
    if (!isReal(value.type()))
        return static_cast<std::int64_t>(value.integerBits());
    if (!std::isfinite(value.number()))
        return toText(value);
    // Going through the shortest text prints 0.1, not 0.10000000149011612.
    return parseNumber<double>(toText(value)).value_or(value.number());
}

} // namespace camscope
