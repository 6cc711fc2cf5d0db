#pragma once

#include "core/formats/log/cells/cell.h"

/// Hex in a log may be an integer or the bits of a float. The reader and the comparison settle it alike.
namespace camscope {

/// 1 if `bits` look like a float's or a double's, -1 if they look like an integer, and 0 for zero. Counts,
/// addresses and small negative integers are tiny, huge or NaN when they are taken for floats.
int floatLikeness(std::uint64_t bits);

/// Whether a column of this name holds flags, a hash or an address, where being near means nothing.
bool namesBitPattern(std::string_view name);

/// The float that has these bits, or the double if there are more than 32.
Value realWithBits(std::uint64_t bits);

} // namespace camscope
