#include "core/analysis/compare/cell_match.h"

#include "core/formats/log/cells/hex_reading.h"

#include <fmt/format.h>

namespace camscope {
namespace {

bool isText(const ReadCell& cell) {
    return cell.value.type() == ValueType::Text;
}

/// `cell` as the pair reads hex. As an integer, it has a sign if that brings it nearer to `other`.
ReadCell resolved(ReadCell cell, const ReadCell& other, bool hexIsFloat) {
    if (!isHex(cell.notation))
        return cell;
    const std::uint64_t bits = hexBitsOf(cell.value, cell.notation);
    if (hexIsFloat)
        return {realWithBits(bits), Notation::HexFloat};
    if (cell.notation == Notation::HexInteger && cell.value.number() < 0 && isHex(other.notation))
        return cell;
    const Value plain = Value::ofUInt64(bits);
    const Value withSign =
        bits > UINT32_MAX ? Value(ValueType::Int64, bits) : Value(ValueType::Integer, bits);
    const bool hasSign = !isHex(other.notation) && !isText(other) &&
                         errorBetween(withSign, other.value) < errorBetween(plain, other.value);
    return {hasSign ? withSign : plain, Notation::Integer};
}

/// The number that was written, as an integer where it is one that a double could not hold.
Value writtenValue(const ReadCell& cell) {
    return isReal(cell.value.type()) ? Value::ofDouble(writtenNumber(cell.value, cell.notation)) : cell.value;
}

/// The 32-bit float of which `cell` is a print, if there is one.
std::optional<Value> floatIn(const ReadCell& cell) {
    if (cell.value.type() == ValueType::Float)
        return cell.value;
    const double number = cell.value.number();
    const Notation notation = isReal(cell.value.type()) ? cell.notation : Notation::Integer;
    if (!isPrintOfFloat(number, notation))
        return std::nullopt;
    return Value::ofFloat(static_cast<float>(number));
}

bool isWrittenAsInteger(const ReadCell& cell) {
    return !isReal(cell.value.type()) || cell.notation == Notation::Integer;
}

/// A whole number as a 64-bit integer, so that it meets one exactly.
Value exactly(Value value) {
    const double number = value.number();
    if (!isReal(value.type()) || number != std::trunc(number) || number < -0x1p63 || number >= 0x1p64)
        return value;
    return number < 0 ? Value::ofInt64(static_cast<std::int64_t>(number))
                      : Value::ofUInt64(static_cast<std::uint64_t>(number));
}

std::optional<double> errorBetweenNumbers(const ReadCell& a, const ReadCell& b) {
    if (a.value.type() == ValueType::Float && b.value.type() == ValueType::Float)
        return a.value == b.value ? std::nullopt : std::optional(errorBetween(a.value, b.value));
    const bool areIntegers = isWrittenAsInteger(a) && isWrittenAsInteger(b);
    const bool arePrinted =
        a.notation != Notation::None || b.notation != Notation::None || a.value.type() != b.value.type();
    // The quick test first: most cells that are not prints of one float do not even round to one.
    if (!areIntegers && arePrinted &&
        !std::islessgreater(static_cast<float>(a.value.number()), static_cast<float>(b.value.number()))) {
        if (const auto real = floatIn(a); real && real == floatIn(b))
            return std::nullopt;
    }
    const Value left = writtenValue(a);
    const Value right = writtenValue(b);
    const double error = errorBetween(exactly(left), exactly(right));
    const bool isSame =
        left == right || (error == 0 && std::signbit(left.number()) == std::signbit(right.number()));
    return isSame ? std::nullopt : std::optional(error);
}

/// With a period they are angles: their error is the short way round, and whole turns are none.
std::optional<double> roundTheSeam(const ReadCell& a, const ReadCell& b, double period) {
    const std::optional<double> error = errorBetweenNumbers(a, b);
    if (!error || period == 0 || *error <= period / 2 || !std::isfinite(*error))
        return error;
    const double shortWay =
        std::abs(std::remainder(writtenValue(a).number() - writtenValue(b).number(), period));
    return shortWay > 1e-12 * period ? std::optional(shortWay) : std::nullopt;
}

CellValue cellValueOf(const ReadCell& cell, const ReadCell& other, const Column& column, FrameIndex row) {
    const bool areFloats =
        !isText(cell) && !isText(other) && !isWrittenAsInteger(cell) && floatIn(cell) && floatIn(other);
    const bool isAsRead = isText(cell) || !isHex(readCell(column, row).notation);
    return {areFloats ? cell.value.narrowedTo(ValueType::Float) : cell.value,
            isAsRead ? cellText(column, row) : toText(cell.value)};
}

} // namespace

ReadCell readCell(const Column& column, FrameIndex row) {
    if (column.type() != ValueType::Text)
        return {column[row], column.notationAt(row)};
    const std::string_view text = column.textAt(row);
    const Cell cell = parseCell(text);
    if (!cell.isNumber())
        return {column[row], Notation::None, text};
    const ValueType type = cell.number < 0 ? ValueType::Int64 : ValueType::UInt64;
    return {cell.kind == Cell::Kind::Real ? Value::ofDouble(cell.number) : Value(type, cell.bits),
            cell.notation};
}

std::optional<double> errorAt(const ColumnPair& pair, FrameIndex rowA, FrameIndex rowB) {
    constexpr double unmeasured = std::numeric_limits<double>::infinity();
    if (pair.slack) {
        const Value first = pair.a[rowA];
        const Value second = pair.b[rowB];
        const double error = errorBetween(first, second);
        const bool areBothNan = std::isnan(first.number()) && std::isnan(second.number());
        return first == second || areBothNan || error <= (*pair.slack)[rowA] ? std::nullopt
                                                                             : std::optional(error);
    }
    if (pair.a.type() == ValueType::Text && pair.b.type() == ValueType::Text &&
        pair.a.textAt(rowA) == pair.b.textAt(rowB))
        return std::nullopt;
    const ReadCell a = readCell(pair.a, rowA);
    const ReadCell b = readCell(pair.b, rowB);
    if (isText(a) || isText(b))
        return unmeasured;
    if (!pair.hasHex)
        return roundTheSeam(a, b, pair.period);
    if (isHex(a.notation) && isHex(b.notation) &&
        hexBitsOf(a.value, a.notation) == hexBitsOf(b.value, b.notation))
        return std::nullopt;
    return roundTheSeam(resolved(a, b, pair.hexIsFloat), resolved(b, a, pair.hexIsFloat), pair.period);
}

Difference differenceAt(const ColumnPair& pair, FrameIndex rowA, FrameIndex rowB) {
    if (pair.slack) {
        // The last digits of a number that was worked out mean nothing.
        const auto rounded = [](Value value) {
            return CellValue{value, fmt::format("{:.8g}", value.number())};
        };
        return {rowA, pair.a.name(), rounded(pair.a[rowA]), rounded(pair.b[rowB]),
                errorAt(pair, rowA, rowB).value_or(0)};
    }
    const ReadCell readA = readCell(pair.a, rowA);
    const ReadCell readB = readCell(pair.b, rowB);
    const ReadCell a = resolved(readA, readB, pair.hexIsFloat);
    const ReadCell b = resolved(readB, readA, pair.hexIsFloat);
    return {rowA, pair.a.name(), cellValueOf(a, b, pair.a, rowA), cellValueOf(b, a, pair.b, rowB),
            errorAt(pair, rowA, rowB).value_or(0)};
}

} // namespace camscope
