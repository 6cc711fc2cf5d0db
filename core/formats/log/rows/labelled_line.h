#pragma once

#include "core/formats/log/rows/console_tokens.h"

#include <string>

namespace camscope {

/// The name of the frame in a log's prefix, which Unreal prints modulo 1,000.
constexpr std::string_view prefixFrameName = "log_frame";
constexpr std::string_view prefixStampName = "stamp";

struct LabelledValue {
    std::string name;
    ConsoleToken token;
    bool isPositional = false; ///< Its place among others gave it its x, y, z or w.

    bool isPrefix() const { return name == prefixFrameName || name == prefixStampName; }
};

/// A line such as "frame=7 pos=(1, 2, 3) Rot P=4 Y=5 R=6", whichever engine printed it.
struct LabelledLine {
    std::vector<LabelledValue> values; ///< In the line's order. Their names differ.
    bool decimalCommas = false;
    bool hasVector = false;
    bool hasPunctuation = false; ///< Some value has brackets or an '=', which a plain table's has not.
};

/// A value takes its name from the word before it: "pos.x", "fov". With none it is "vector1.x" or "value1".
LabelledLine readLabelledLine(std::string_view line);

} // namespace camscope
