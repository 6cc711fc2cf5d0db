#include "core/formats/log/cell.h"

#include "camscope/model/value.h"
#include "core/base/text.h"

#include <algorithm>
#include <utility>

namespace camscope {
namespace {

constexpr std::array<std::string_view, 8> gapWords{"", "-", "na", "n/a", "#n/a", "null", "nil", "none"};

/// Other spellings of numbers. Those with '#' are from Microsoft's C library, which pads them with zeros.
constexpr std::array<std::pair<std::string_view, std::string_view>, 6> spellings{
    {{"true", "1"}, {"false", "0"}, {"1.#inf", "inf"}, {"1.#ind", "nan"}, {"1.#qnan", "nan"}, {"∞", "inf"}}};

/// What locales put between thousands, besides a point or a comma.
constexpr std::array<std::string_view, 5> groupMarks{"'", " ", "\u00A0", "\u202F", "\u2019"};

void setNumber(Cell& cell, double number, float real) {
    const bool isWhole =
        std::abs(number) < 0x1p53 && number == std::trunc(number) && (number != 0 || !std::signbit(number));
    cell.number = number;
    cell.real = real;
    cell.kind = isWhole ? Cell::Kind::Whole : Cell::Kind::Real;
}

void readHex(std::string_view digits, bool isNegative, Cell& cell) {
    const char* const end = digits.data() + digits.size();
    if (digits.find_first_of("pP") != std::string_view::npos) {
        float real = 0;
        const auto [stop, status] =
            std::from_chars(digits.data(), digits.data() + digits.size(), real, std::chars_format::hex);
        if (status == std::errc{} && stop == end)
            setNumber(cell, isNegative ? -real : real, isNegative ? -real : real);
        return;
    }
    std::uint32_t bits = 0;
    const auto [stop, status] = std::from_chars(digits.data(), digits.data() + digits.size(), bits, 16);
    if (status != std::errc{} || stop != end)
        return;
    const double number = isNegative ? -static_cast<double>(bits) : bits;
    setNumber(cell, number, static_cast<float>(number));
    if (!isNegative)
        cell.kind = Cell::Kind::Hex;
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

/// What the last digit of the decimal `text` is worth.
double lastPlace(std::string_view text) {
    const std::size_t e = std::min(text.find_first_of("eE"), text.size());
    const std::size_t point = text.find('.');
    const double decimals = point < e ? static_cast<double>(e - point - 1) : 0;
    const auto exponent = e < text.size() ? parseValue(text.substr(e + 1), ValueType::Integer) : std::nullopt;
    return std::pow(10.0, (exponent ? exponent->number() : 0) - decimals);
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
    const auto real = size ? parseValue(digits, ValueType::Float) : std::nullopt;
    if (!size || !real) {
        cell.mark = 0;
        return;
    }
    setNumber(cell, isNegative ? -*size : *size, isNegative ? -real->asFloat() : real->asFloat());
    const double loss = std::abs(real->number() - *size);
    cell.isRounded = loss > *size * 1e-14 && loss > 0.75 * lastPlace(digits);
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
    for (const auto& [spelling, legendEntry] : spellings) {
        if (equalIgnoringCase(spelling, text.substr(0, text.find_last_not_of('0') + 1)))
            text = legendEntry;
    }

    if (text.starts_with("0x") || text.starts_with("0X"))
        readHex(text.substr(2), isNegative, cell);
    else
        readDecimal(text, isNegative, cell);
    return cell;
}

} // namespace camscope
