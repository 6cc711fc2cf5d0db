#pragma once

#include "core/model/data/notation.h"

#include <cmath>

namespace camscope {

/// One cell of a log, read without knowing its column.
struct Cell {
    enum class Kind : std::uint8_t {
        Gap,     ///< Empty, or a word for "no value".
        Integer, ///< In decimal, with no point and no exponent, and within 64 bits.
        Real,
        Hex, ///< Up to 64 bits, which may be an integer's or a float's.
        Text,
    };

    /// How `text` writes a quote or a line break.
    enum class Escapes : std::uint8_t { None, DoubledQuote, Backslash };

    std::string_view text;
    double number = 0;      ///< The nearest double.
    std::uint64_t bits = 0; ///< Of an Integer, in two's complement, or of Hex.
    Kind kind = Kind::Gap;
    Notation notation = Notation::None;
    char mark = 0;         ///< Its decimal point or comma, if it has one.
    bool mayGroup = false; ///< The mark could as well part thousands, as in 1,234.
    Escapes escapes = Escapes::None;

    bool isNumber() const { return kind != Kind::Gap && kind != Kind::Text; }

    /// However it is spelled: 5, 5.0, 5e0 or 0x5. Only up to 2^53, where a double still counts exactly.
    bool isWhole() const { return isNumber() && std::abs(number) < 0x1p53 && number == std::trunc(number); }

    /// Rounded once, from the text.
    float nearestFloat() const;

    /// `text` as it was meant.
    std::string unescaped() const;
};

Cell parseCell(std::string_view text);

/// Throws an Error unless `cell` is a whole number.
std::int64_t frameNumberIn(const Cell& cell);

/// Whether `number` lies just half-way between two floats, so that rounding it again may go the wrong way.
inline bool isBetweenFloats(double number) {
    return (std::bit_cast<std::uint64_t>(number) & 0x1FFF'FFFFU) == 0x1000'0000U;
}

/// Whether a spreadsheet would run `text` as a formula, or would once an apostrophe in front was gone.
/// In CSV such a text gets an apostrophe, which the reader takes off again.
bool looksLikeFormula(std::string_view text);

} // namespace camscope
