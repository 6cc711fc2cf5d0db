#pragma once

#include "core/formats/log/directives.h"
#include "core/formats/log/rows/line_reader.h"
#include "core/formats/log/rows/separated_row.h"

namespace camscope {

/// How a log is laid out.
struct Header {
    std::vector<std::string> names; ///< Empty for a column with no name. None at all for JSON Lines.
    std::size_t line = 0;
    Separator separator = Separator::Comma;
    bool isJson = false;
    bool isMissing = false; ///< The log starts with its numbers.
};

/// Finds the header among a file's first lines, and leaves `lines` at the row after it.
/// Throws an Error if the file is not a table.
Header readHeader(LineReader& lines, Directives& directives);

/// Whether `line` has nothing but separators.
bool isBlank(std::string_view line);

} // namespace camscope
