#pragma once

#include "camscope/model/column.h"

/// Floats that a program printed as the integers that have their bits: 1167048704 for 4600.
namespace camscope {

/// Whether each cell is 0 or such an integer, for a float of an everyday size. Nothing if all are 0.
std::optional<bool> looksLikeFloatBits(const Column& column);

/// Throws an Error unless each cell is an integer of 32 bits, with or without a sign.
Column floatsWithBitsOf(const Column& column);

} // namespace camscope
