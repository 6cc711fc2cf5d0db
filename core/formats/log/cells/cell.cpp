#include "core/formats/log/cells/cell.h"

#include "camscope/base/error.h"
#include "core/base/text.h"
#include "core/formats/log/cells/short_decimal.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <utility>

namespace camscope {
namespace {

constexpr std::array<std::string_view, 8> gapWords{"", "-", "na", "n/a", "#n/a", "null", "nil", "none"};

/// Other spellings of numbers. Those with '#' are from Microsoft's C library, which pads them with zeros.
constexpr std::array<std::pair<std::string_view, std::string_view>, 7> spellings{{{"true", "1"},
                                                                                  {"nan(ind)", "nan"},
                                                                                  {"false", "0"},
                                                                                  {"1.#inf", "inf"},
                                                                                  {"1.#ind", "nan"},
                                                                                  {"1.#qnan", "nan"},
                                                                                  {"∞", "inf"}}};

/// What locales put between thousands, besides a point or a comma.
constexpr std::array<std::string_view, 5> groupMarks{"'", " ", "\u00A0", "\u202F", "\u2019"};

void setReal(Cell& cell, double number, Notation notation) {
    cell.kind = Cell::Kind::Real;
    cell.number = number;
    cell.notation = notation;
}

/// False if it is beyond 64 bits, or is -0.
bool setInteger(Cell& cell, std::uint64_t size, bool isNegative) {
    if (isNegative && (size == 0 || size > std::uint64_t{1} << 63U))
        return false;
    cell.kind = Cell::Kind::Integer;
    cell.number = isNegative ? -static_cast<double>(size) : static_cast<double>(size);
    cell.bits = isNegative ? 0 - size : size;
    cell.notation = Notation::Integer;
    return true;
}

template <class Number, class Form>
bool readsAll(std::string_view digits, Number& number, Form form) {
    const auto [stop, status] = std::from_chars(digits.data(), digits.data() + digits.size(), number, form);
    return status == std::errc{} && stop == digits.data() + digits.size();
}

void readHex(std::string_view digits, bool isNegative, Cell& cell) {
    if (double real = 0; digits.find_first_of("pP") != std::string_view::npos) {
        // It is exact, as a decimal with every digit would be.
        if (readsAll(digits, real, std::chars_format::hex))
            setReal(cell, isNegative ? -real : real, withDecimals(INT8_MAX));
    } else if (std::uint64_t size = 0;
               readsAll(digits, size, 16) && setInteger(cell, size, isNegative && size != 0) && !isNegative) {
        cell.kind = Cell::Kind::Hex;
        cell.notation = Notation::HexInteger;
    }
}

/// Takes `mark` out of `text` if it parts thousands there, and nothing else.
bool ungroup(std::string& text, std::string_view mark) {
    std::size_t at = text.find(mark);
    if (at == 0 || at > 3 || !std::ranges::all_of(std::string_view(text).substr(0, at), isDigit))
        return false;
    std::string plain = text.substr(0, at);
    while (std::string_view(text).substr(at).starts_with(mark)) {
        at += mark.size();
        const std::size_t end = std::min(text.find_first_not_of("0123456789", at), text.size());
        if (end - at != 3)
            return false;
        plain.append(text, at, 3);
        at = end;
    }
    text = plain.append(text, at);
    return true;
}

/// Rewrites a locale's number as C writes it, and notes its mark.
void delocalise(std::string& text, Cell& cell) {
    const auto isMark = [](char c) { return c == '.' || c == ','; };
    bool isGrouped =
        std::ranges::any_of(groupMarks, [&](std::string_view mark) { return ungroup(text, mark); });
    if (std::ranges::count_if(text, isMark) > 1)
        isGrouped = ungroup(text, ",") || ungroup(text, ".");
    if (const std::size_t at = text.find_first_of(".,"); at != std::string::npos) {
        cell.mark = std::exchange(text[at], '.');
        cell.mayGroup = !isGrouped && at >= 1 && at <= 3 && text[0] != '0' && text.size() == at + 4 &&
                        std::ranges::all_of(std::string_view(text).substr(at + 1), isDigit);
    }
}

void readDecimal(std::string_view digits, bool isNegative, Cell& cell) {
    auto size = parseNumber<double>(digits);
    std::string plain;
    if (size) {
        cell.mark = digits.find('.') != std::string_view::npos ? '.' : '\0';
    } else {
        plain = digits;
        if (plain.size() > 1 && plain.back() == 'f' && plain.find('.') != std::string::npos)
            plain.pop_back();
        delocalise(plain, cell);
        digits = plain;
        size = parseNumber<double>(digits);
    }
    if (!size) {
        cell.mark = 0;
        return;
    }
    const double number = isNegative ? -*size : *size;
    if (!std::isfinite(number)) {
        setReal(cell, number, Notation::NoDecimals);
    } else if (const Notation notation = notationOf(digits); notation != Notation::Integer) {
        setReal(cell, number, notation);
    } else if (const auto whole = parseNumber<std::uint64_t>(digits);
               !whole || !setInteger(cell, *whole, isNegative)) {
        // Any other long run of digits, such as a hash, would lose some as a number.
        if (number == 0 || fmt::format("{:.0f}", *size) == digits)
            setReal(cell, number, Notation::NoDecimals);
    }
}

} // namespace

Cell parseCell(std::string_view text) {
    text = trimmed(text);
    Cell cell;
    const char* const end = text.data() + text.size();
    if (text.empty() || scanDecimal(text.data(), text.data() + text.size(), ',', cell) == end)
        return cell;

    cell = {.text = text};
    if (std::ranges::any_of(gapWords, [&](std::string_view word) { return equalIgnoringCase(word, text); }))
        return cell;
    cell.kind = Cell::Kind::Text;

    constexpr std::string_view minusSign = "\u2212";
    const bool isNegative = text.starts_with('-') || text.starts_with(minusSign);
    if (isNegative || text.starts_with('+'))
        text.remove_prefix(text.starts_with(minusSign) ? minusSign.size() : 1);
    if (text.empty() || text.starts_with('-') || text.starts_with('+'))
        return cell;
    for (const auto& [spelling, standard] : spellings) {
        if (equalIgnoringCase(spelling, text.substr(0, text.find_last_not_of('0') + 1)))
            text = standard;
    }

    if (text.starts_with("0x") || text.starts_with("0X"))
        readHex(text.substr(2), isNegative, cell);
    else
        readDecimal(text, isNegative, cell);
    return cell;
}

float Cell::nearestFloat() const {
    const auto rounded = static_cast<float>(number);
    return isBetweenFloats(number) ? parseNumber<float>(text).value_or(rounded) : rounded;
}

std::string Cell::unescaped() const {
    if (escapes == Escapes::Backslash && text.find('\\') != std::string_view::npos) {
        if (const auto json = nlohmann::json::parse(fmt::format("\"{}\"", text), nullptr, false);
            json.is_string())
            return json.get<std::string>();
    }
    std::string plain;
    for (std::size_t at = 0; at < text.size(); ++at) {
        plain += text[at];
        at += escapes == Escapes::DoubledQuote && text.substr(at).starts_with("\"\"") ? 1 : 0;
    }
    return plain;
}

std::int64_t frameNumberIn(const Cell& cell) {
    if (!cell.isWhole())
        throw Error("the frame must be a whole number, not " +
                    (cell.text.empty() ? "empty" : inQuotes(cell.text)));
    return static_cast<std::int64_t>(cell.number);
}

bool looksLikeFormula(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of("' \t\r\n"), text.size()));
    return text.substr(0, 1).find_first_of("=+-@") == 0;
}

} // namespace camscope
