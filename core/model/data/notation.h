#pragma once

#include "camscope/model/column.h"

#include <algorithm>

/// What the digits that a file printed say about its numbers.
namespace camscope {

/// For a number with a point or an exponent, whose last digit is worth 10^-decimals.
constexpr Notation withDecimals(int decimals) {
    constexpr int limit = 120;
    return static_cast<Notation>(static_cast<int>(Notation::NoDecimals) +
                                 std::clamp(decimals, -limit, limit));
}

constexpr bool hasDecimals(Notation notation) {
    return notation > Notation::HexDouble;
}

constexpr int decimalsOf(Notation notation) {
    return hasDecimals(notation) ? static_cast<int>(notation) - static_cast<int>(Notation::NoDecimals) : 0;
}

constexpr bool isHex(Notation notation) {
    return notation >= Notation::HexInteger && notation <= Notation::HexDouble;
}

/// Of a number as C prints it in decimal.
Notation notationOf(std::string_view text);

/// The number that the text stood for: 0.1, where the value is the float 0.100000001490116.
double writtenNumber(Value value, Notation notation);

/// Whether printing some 32-bit float in `notation` gives `number`.
bool isPrintOfFloat(double number, Notation notation);

/// The bits that were written, if the notation is hex.
std::uint64_t hexBitsOf(Value value, Notation notation);

/// Text that reads back as the same value in the same notation.
std::string spelled(Value value, Notation notation);

/// A cell as camscope writes it: a number in decimal with all the digits that count, or the text.
/// Not for a gap.
void appendCell(std::string& text, const Column& column, FrameIndex row);
std::string cellText(const Column& column, FrameIndex row);

} // namespace camscope
