#pragma once

#include "core/formats/log/rows/labelled_line.h"
#include "core/formats/log/rows/separated_row.h"

#include <span>

/// Tables in which a cell holds a whole vector, as "(1, 2, 3)" or "X=1 Y=2 Z=3", in quotes or not.
namespace camscope {

/// The cells of a line, as splitRow() gives them, but with no split inside brackets.
std::vector<std::string_view> splitOutsideBrackets(std::string_view line, Separator separator);

/// The parts of the vector that `cell` holds, each named as "x" or "pitch". Empty if it holds anything else.
std::vector<LabelledValue> vectorIn(std::string_view cell);

/// Gives a cell for each number. `widths` has 1 for a plain column. Throws an Error if a vector does not fit.
void splitVectorRow(std::string_view line, Separator separator, std::span<const std::size_t> widths,
                    std::vector<Cell>& cells);

} // namespace camscope
