#include "core/formats/log/rows/console_tokens.h"

#include "core/base/text.h"
#include "core/formats/log/cells/time_stamp.h"

#include <algorithm>
#include <array>

namespace camscope {
namespace {

using TokenKind = ConsoleToken::Kind;

bool startsWord(char c) {
    return isLetter(c) || c == '_' || static_cast<unsigned char>(c) >= 0x80;
}

char charAt(std::string_view text, std::size_t at) {
    return at < text.size() ? text[at] : '\0';
}

std::size_t pastDigits(std::string_view text, std::size_t at) {
    while (isDigit(charAt(text, at)))
        ++at;
    return at;
}

std::size_t wordLength(std::string_view text) {
    const auto isInWord = [&](std::size_t at) {
        return startsWord(charAt(text, at)) || isDigit(charAt(text, at));
    };
    std::size_t at = 0;
    while (isInWord(at) || (charAt(text, at) == '.' && isInWord(at + 1)))
        ++at;
    return at;
}

/// The ways of printing what is not finite.
std::size_t specialLength(std::string_view text) {
    constexpr auto spellings = std::to_array<std::string_view>(
        {"nan(ind)", "nan", "infinity", "inf", "\u221E", "1.#inf", "1.#ind", "1.#qnan"});
    for (const std::string_view spelling : spellings) {
        if (equalIgnoringCase(text.substr(0, spelling.size()), spelling) &&
            !startsWord(charAt(text, spelling.size())))
            return pastDigits(text, spelling.size());
    }
    return 0;
}

std::optional<TokenKind> kindOfMark(char mark) {
    constexpr std::array<std::pair<std::string_view, TokenKind>, 5> marks{{{"([{<", TokenKind::Open},
                                                                           {")]}>", TokenKind::Close},
                                                                           {"=:", TokenKind::Assign},
                                                                           {";|", TokenKind::Break},
                                                                           {"-", TokenKind::Dash}}};
    for (const auto& [characters, kind] : marks) {
        if (characters.find(mark) != std::string_view::npos)
            return kind;
    }
    return std::nullopt;
}

/// After '=', a word or a quotation is a value unless it names a type. After ':' it is more often the next
/// label.
std::size_t valueLengthAfter(std::string_view assign, std::string_view rest, bool followsValue) {
    const std::size_t length = textValueLength(rest);
    const char next = charAt(rest, rest.find_first_not_of(' ', length));
    const bool leadsOn = std::string_view("([{<=:").find(next) != std::string_view::npos;
    const bool endsItem = next == '\0' || std::string_view(",;|").find(next) != std::string_view::npos;
    return (assign == "=" ? !leadsOn : followsValue && endsItem) ? length : 0;
}

} // namespace

bool hasDecimalCommas(std::string_view line) {
    bool hasOne = false;
    for (std::size_t at = 0; at < line.size(); ++at) {
        if (!isDigit(line[at]))
            continue;
        if (const std::optional<TimeStamp> stamp = scanTimeStamp(line.substr(at))) {
            at += stamp->length;
            continue;
        }
        int commas = 0;
        for (at = pastDigits(line, at); charAt(line, at) == ',' && isDigit(charAt(line, at + 1)); ++commas)
            at = pastDigits(line, at + 1);
        if (commas > 1 || (charAt(line, at) == '.' && isDigit(charAt(line, at + 1))))
            return false;
        hasOne = hasOne || commas == 1;
    }
    return hasOne;
}

std::size_t numberLength(std::string_view text, bool decimalCommas) {
    constexpr std::string_view minusSign = "\u2212";
    const std::size_t start = text.starts_with(minusSign)                      ? minusSign.size()
                              : text.starts_with('-') || text.starts_with('+') ? 1
                                                                               : 0;
    if (const std::size_t special = specialLength(text.substr(start)))
        return start + special;
    if (equalIgnoringCase(text.substr(start, 2), "0x"))
        return std::min(text.find_first_not_of("0123456789abcdefABCDEF", start + 2), text.size());

    std::size_t at = pastDigits(text, start);
    const bool hasMark = charAt(text, at) == (decimalCommas ? ',' : '.');
    // NumPy prints 2.0 as "2.".
    if (hasMark &&
        (isDigit(charAt(text, at + 1)) ? at > start || !decimalCommas : at > start && !decimalCommas))
        at = pastDigits(text, at + 1);
    if (at == start)
        return 0;
    const std::size_t exponent = at + (charAt(text, at + 1) == '-' || charAt(text, at + 1) == '+' ? 2 : 1);
    if (lowerCase(charAt(text, at)) == 'e' && isDigit(charAt(text, exponent)))
        at = pastDigits(text, exponent);
    return at + (hasMark && charAt(text, at) == 'f' && !startsWord(charAt(text, at + 1)) ? 1 : 0);
}

std::size_t textValueLength(std::string_view text) {
    if (text.starts_with('"') || text.starts_with('\''))
        return text.find(text.front(), 1) + 1;
    return startsWord(charAt(text, 0)) ? wordLength(text) : 0;
}

std::vector<ConsoleToken> tokensOf(std::string_view line, bool decimalCommas) {
    std::vector<ConsoleToken> tokens;
    bool followsValue = false;
    const auto take = [&](TokenKind kind, std::size_t length) {
        if (length > 0)
            tokens.push_back({kind, line.substr(0, length)});
        line.remove_prefix(length);
        return length > 0;
    };
    while (!line.empty()) {
        const bool isAssigned = !tokens.empty() && tokens.back().kind == TokenKind::Assign;
        const std::optional<TimeStamp> stamp = isDigit(line.front()) ? scanTimeStamp(line) : std::nullopt;
        if (take(TokenKind::Stamp, stamp ? stamp->length : 0))
            continue;
        if (take(TokenKind::Number, numberLength(line, decimalCommas))) {
            followsValue = followsValue || isAssigned;
            continue;
        }
        if (take(TokenKind::Text,
                 isAssigned ? valueLengthAfter(tokens.back().text, line, followsValue) : 0) ||
            take(TokenKind::Word, startsWord(line.front()) ? wordLength(line) : 0))
            continue;
        if (const std::optional<TokenKind> kind = kindOfMark(line.front()))
            take(*kind, 1);
        else
            line.remove_prefix(1);
    }
    return tokens;
}

} // namespace camscope
