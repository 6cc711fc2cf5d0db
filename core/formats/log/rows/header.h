#pragma once

#include "core/formats/log/directives.h"
#include "core/formats/log/rows/line_reader.h"
#include "core/formats/log/rows/separated_row.h"

namespace camscope {

enum class RowForm : std::uint8_t {
    Separated,
    Json,
    Labelled, ///< Console text, in which each number follows its name.
};

/// How a log is laid out.
struct Header {
    std::vector<std::string> names; ///< Empty for a column with no name. At first there are none for JSON.
    std::size_t line = 0;
    Separator separator = Separator::Comma;
    RowForm form = RowForm::Separated;
    bool isMissing = false;         ///< The log starts with its numbers.
    bool startsWithCounter = false; ///< The first column counts up in whole numbers.

    /// If some cells hold vectors: how many of `names` each cell has.
    std::vector<std::size_t> widths{};

    /// The names that come from a number's place in a list.
    std::set<std::string> positional{};

    /// The engine that the text gives away, and what does.
    std::optional<Convention> convention{};
    std::string conventionSign{};

    // The rest is for console text.
    std::vector<std::set<std::string>> rowNames{}; ///< Those of each kind of line that is a row.
    std::string counterName{};                     ///< For a bare number that starts each line.
    bool hasMadeUpFrames = false;                  ///< A frame takes several lines, and none has its number.
};

/// Finds the header among a file's first lines, and leaves `lines` at the row after it.
/// Throws an Error if the file is not a table.
Header readHeader(LineReader& lines, Directives& directives);

/// Whether `line` has nothing but separators.
bool isBlank(std::string_view line);

} // namespace camscope
