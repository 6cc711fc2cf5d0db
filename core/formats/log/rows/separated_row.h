#pragma once

#include "core/formats/log/cells/cell.h"

#include <vector>

namespace camscope {

enum class Separator : char { Comma = ',', Semicolon = ';', Tab = '\t', Bar = '|', Blanks = ' ' };

/// Splits and reads a line, up to `most` cells. Returns false if it ends inside a quoted cell.
bool splitRow(std::string_view line, Separator separator, std::vector<Cell>& cells,
              std::size_t most = SIZE_MAX);

} // namespace camscope
