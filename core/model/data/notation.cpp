#include "core/model/data/notation.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <array>
#include <cmath>

namespace camscope {
namespace {

/// A float times any of these is exact in a double.
constexpr std::array<double, 13> exactScales{1e0, 1e1, 1e2, 1e3,  1e4,  1e5, 1e6,
                                             1e7, 1e8, 1e9, 1e10, 1e11, 1e12};

constexpr int doubleDigits = 17;

double shortestPrintOf(float number) {
    return parseNumber<double>(toText(Value::ofFloat(number))).value_or(number);
}

/// The fewest digits that tell the float from its neighbours, with zeros for the rest.
double fewestDigitsOf(float number) {
    std::array<char, 32> text{};
    char* const end =
        std::to_chars(text.data(), text.data() + text.size(), number, std::chars_format::scientific).ptr;
    return parseNumber<double>({text.data(), end}).value_or(number);
}

/// How many digits of the finite `number` there are down to that many decimals.
int digitsDownTo(double number, int decimals) {
    return number == 0
               ? 1
               : std::max(1, static_cast<int>(std::floor(std::log10(std::abs(number)))) + 1 + decimals);
}

} // namespace

Notation notationOf(std::string_view text) {
    const std::size_t e = std::min(text.find_first_of("eE"), text.size());
    const std::size_t point = text.find('.');
    if (e == text.size() && point == std::string_view::npos)
        return Notation::Integer;
    const auto exponent = e < text.size() ? parseValue(text.substr(e + 1), ValueType::Integer) : std::nullopt;
    const double decimals =
        (point < e ? static_cast<double>(e - point - 1) : 0) - (exponent ? exponent->number() : 0);
    return withDecimals(static_cast<int>(std::clamp(decimals, -1e3, 1e3)));
}

double writtenNumber(Value value, Notation notation) {
    const double number = value.number();
    if (value.type() != ValueType::Float || !std::isfinite(number))
        return number;
    if (!hasDecimals(notation))
        return notation == Notation::None ? shortestPrintOf(value.asFloat()) : number;
    const int decimals = decimalsOf(notation);
    if (decimals >= 0 && decimals < std::ssize(exactScales))
        return std::nearbyint(number * exactScales.at(decimals)) / exactScales.at(decimals);
    const int digits = digitsDownTo(number, decimals);
    return digits >= doubleDigits
               ? number
               : parseNumber<double>(fmt::format("{:.{}e}", number, digits - 1)).value_or(number);
}

bool isPrintOfFloat(double number, Notation notation) {
    const auto nearest = static_cast<float>(number);
    if (nearest == number || std::isnan(number))
        return true;
    if (nearest == 0 || std::isinf(nearest) || isHex(notation))
        return false;
    const int decimals = decimalsOf(notation);
    if (notation != Notation::None) {
        // Some languages round a tie to an even digit, as writtenNumber() does, and some away from zero.
        const double halfPlace = 0.5 * std::pow(10.0, -decimals);
        const double slack = std::abs(number) * 0x1p-52;
        const double excess = std::abs(number) - std::abs(nearest);
        if (excess <= halfPlace + slack && excess > -halfPlace + slack)
            return true;
        if (excess >= -halfPlace - slack && writtenNumber(Value::ofFloat(nearest), notation) == number)
            return true;
    }
    // The shortest print is not always a rounding. It may lie further off at a power of two, where floats
    // are spaced unevenly, and some languages fill a large one up with zeros.
    const bool isPowerOfTwo = (Value::ofFloat(nearest).bits() & 0x7F'FFFFU) == 0;
    const bool mayBeFilledUp = decimals <= 1 && std::abs(number) >= 0x1p24;
    return (notation == Notation::None ||
            (isPowerOfTwo && decimals != 0 && digitsDownTo(number, decimals) == 8) || mayBeFilledUp) &&
           fewestDigitsOf(nearest) == number;
}

std::uint64_t hexBitsOf(Value value, Notation notation) {
    if (notation == Notation::HexFloat)
        return value.narrowedTo(ValueType::Float).bits();
    if (notation == Notation::HexDouble)
        return value.wideBits();
    const double number = value.number();
    std::uint64_t bits = value.integerBits();
    if (isReal(value.type()))
        bits = number < 0 ? static_cast<std::uint64_t>(static_cast<std::int64_t>(std::max(number, -0x1p63)))
                          : static_cast<std::uint64_t>(number < 0x1p64 ? number : 0);
    return number < 0 && number >= INT32_MIN ? bits & UINT32_MAX : bits;
}

std::string spelled(Value value, Notation notation) {
    if (isHex(notation))
        return fmt::format("0x{:08X}", hexBitsOf(value, notation));
    const double number = writtenNumber(value, notation);
    if (!isReal(value.type()) || !std::isfinite(number) || notation == Notation::None)
        return toText(value);
    const int decimals = decimalsOf(notation);
    const std::string text = notation == Notation::Integer || decimals > 0
                                 ? fmt::format("{:.{}f}", number, decimals)
                                 : fmt::format("{:.{}e}", number, digitsDownTo(number, decimals) - 1);
    // The count of decimals has a limit, which a very small number passes.
    return parseNumber<double>(text) == number ? text : toText(value);
}

void appendCell(std::string& text, const Column& column, FrameIndex row) {
    const Value value = column[row];
    const Notation notation = column.notationAt(row);
    if (value.type() == ValueType::Text) {
        text += column.textAt(row);
    } else if (!isReal(value.type()) || notation == Notation::None) {
        appendText(text, value);
    } else if (notation == Notation::HexFloat) {
        // Decimal has no way to write what a NaN carries.
        text += std::isnan(value.number()) ? spelled(value, notation)
                                           : toText(value.narrowedTo(ValueType::Float));
    } else if (notation == Notation::Integer) {
        text += spelled(value, notation);
    } else {
        const double number = writtenNumber(value, notation);
        const std::string shortest = toText(Value::ofDouble(number));
        // Zeros at the end count where they are all that shows the number to be no float.
        const bool needsZeros = value.type() == ValueType::Double && hasDecimals(notation) &&
                                isPrintOfFloat(number, notationOf(shortest)) &&
                                !isPrintOfFloat(number, notation);
        text += needsZeros ? spelled(value, notation) : shortest;
    }
}

std::string cellText(const Column& column, FrameIndex row) {
    std::string text;
    appendCell(text, column, row);
    return text;
}

} // namespace camscope
