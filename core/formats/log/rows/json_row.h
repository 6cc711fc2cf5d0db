#pragma once

#include "core/formats/log/cells/cell.h"

#include <functional>

namespace camscope {

using MemberVisitor = std::function<void(std::string_view name, const Cell& cell, bool isPositional)>;

/// Whether `line` begins an object, perhaps as the first of an array.
bool isJsonRow(std::string_view line);

/// Visits each value of the one object on `line`. Nested names are joined by dots, and the items of an
/// array of up to four are x, y, z and w. Throws an Error that names the character at fault.
void readJsonRow(std::string_view line, const MemberVisitor& visit);

} // namespace camscope
