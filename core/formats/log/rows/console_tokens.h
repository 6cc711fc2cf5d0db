#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

/// The pieces of a line that a program printed for people to read.
namespace camscope {

struct ConsoleToken {
    enum class Kind : std::uint8_t {
        Word,
        Number,
        Stamp,
        Text, ///< A word that is a value, as in "mode=Follow".
        Open,
        Close,
        Assign, ///< '=' or ':'.
        Break,  ///< ';' or '|'.
        Dash,
    };

    Kind kind;
    std::string_view text;
};

/// Whether the line's numbers are such as "1,50", as a German or French system prints them.
bool hasDecimalCommas(std::string_view line);

/// Commas, blanks and other marks are left out.
std::vector<ConsoleToken> tokensOf(std::string_view line, bool decimalCommas);

/// How much of the start of `text` is a number, or a Text token. 0 if none is.
std::size_t numberLength(std::string_view text, bool decimalCommas);
std::size_t textValueLength(std::string_view text);

} // namespace camscope
