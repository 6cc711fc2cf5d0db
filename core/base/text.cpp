#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <utility>
#include <vector>

namespace camscope {
namespace {

constexpr std::size_t maxQuote = 60;

bool isContinuationByte(char c) {
    return (static_cast<unsigned char>(c) & 0xC0U) == 0x80U;
}

/// The edit distance to `candidate`. Matching only its ending costs a little extra, since people leave out
/// prefixes ("eye_rate" for "tuning.eye_rate").
std::size_t typingDistance(std::string_view name, std::string_view candidate) {
    constexpr std::size_t charge = 2;
    std::vector<std::size_t> row(candidate.size() + 1);
    for (std::size_t j = 1; j < row.size(); ++j)
        row[j] = candidate[j - 1] == '.' ? 1 : row[j - 1] + charge;
    for (const char typed : name) {
        std::size_t diagonal = std::exchange(row[0], row[0] + charge);
        for (std::size_t j = 1; j < row.size(); ++j) {
            const std::size_t replaced = diagonal + (lowerCase(typed) == candidate[j - 1] ? 0 : charge);
            diagonal = std::exchange(row[j], std::min({replaced, row[j] + charge, row[j - 1] + charge}));
        }
    }
    return row.back();
}

} // namespace

std::string_view trimmed(std::string_view text) {
    const auto isBlank = [](char c) { return c == ' ' || c == '\t' || c == '\r'; };
    while (!text.empty() && isBlank(text.front()))
        text.remove_prefix(1);
    while (!text.empty() && isBlank(text.back()))
        text.remove_suffix(1);
    return text;
}

std::string_view takeUpTo(std::string_view& text, std::string_view separators) {
    const std::size_t end = text.find_first_of(separators);
    const std::string_view taken = text.substr(0, end);
    text.remove_prefix(end == std::string_view::npos ? text.size() : end + 1);
    return taken;
}

std::optional<std::uint32_t> parseHex(std::string_view text) {
    std::uint32_t number = 0;
    const auto [stop, status] = std::from_chars(text.data(), text.data() + text.size(), number, 16);
    return status == std::errc{} && stop == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

std::string toHex(std::span<const std::uint8_t> bytes, std::string_view separator) {
    constexpr std::string_view digits = "0123456789abcdef";
    std::string text;
    for (const std::uint8_t byte : bytes) {
        text += separator;
        text += digits[byte / 16U];
        text += digits[byte % 16U];
    }
    return text;
}

void appendUtf8(std::string& text, char32_t code) {
    if (code < 0x80) {
        text += static_cast<char>(code);
        return;
    }
    unsigned following = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    text += static_cast<char>((0xFF80U >> following) | (code >> (6 * following)));
    while (following-- > 0)
        text += static_cast<char>(0x80U | ((code >> (6 * following)) & 0x3FU));
}

bool equalIgnoringCase(std::string_view a, std::string_view b) {
    return std::ranges::equal(a, b, {}, lowerCase, lowerCase);
}

std::string inQuotes(std::string_view text) {
    if (text.size() <= maxQuote)
        return "'" + printable(text) + "'";
    std::size_t cut = maxQuote;
    while (cut > 0 && isContinuationByte(text[cut]))
        --cut;
    return "'" + printable(text.substr(0, cut)) + "...'";
}

std::string printable(std::string_view text) {
    std::string result;
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        if (byte < 0x20 || byte == 0x7F)
            result += fmt::format("\\x{:02x}", byte);
        else
            result += c;
    }
    return result;
}

std::string listOf(std::span<const std::string> items, std::size_t most,
                   std::string (*show)(std::string_view)) {
    std::string text;
    for (const std::string& item : items.first(std::min(items.size(), most)))
        text += (text.empty() ? "" : ", ") + show(item);
    return items.size() > most ? fmt::format("{} and {} more", text, items.size() - most) : text;
}

std::string_view nearestName(std::string_view name, std::span<const std::string_view> candidates) {
    name = name.substr(0, maxQuote);
    std::string_view nearest;
    std::size_t least = std::numeric_limits<std::size_t>::max();
    for (const std::string_view candidate : candidates) {
        const std::size_t distance = typingDistance(name, candidate);
        if (distance < least) {
            least = distance;
            nearest = candidate;
        }
    }
    return nearest;
}

bool isNearMiss(std::string_view typed, std::string_view meant) {
    const std::size_t allowed = meant.size() < 3 ? 0 : meant.size() < 8 ? 1 : 2;
    if (typed.size() > meant.size() + allowed || meant.size() > typed.size() + allowed)
        return false;
    // A slip is a letter that is added, left out, wrong, or swapped with its neighbour.
    std::vector slips(typed.size() + 1, std::vector<std::size_t>(meant.size() + 1));
    const auto isSame = [&](std::size_t i, std::size_t j) {
        return lowerCase(typed[i - 1]) == lowerCase(meant[j - 1]);
    };
    for (std::size_t i = 0; i <= typed.size(); ++i) {
        for (std::size_t j = 0; j <= meant.size(); ++j) {
            std::size_t& count = slips[i][j] = i + j;
            if (i > 0 && j > 0)
                count = std::min(
                    {slips[i - 1][j] + 1, slips[i][j - 1] + 1, slips[i - 1][j - 1] + (isSame(i, j) ? 0 : 1)});
            if (i > 1 && j > 1 && isSame(i, j - 1) && isSame(i - 1, j))
                count = std::min(count, slips[i - 2][j - 2] + 1);
        }
    }
    return slips.back().back() <= allowed;
}

bool matchesGlob(std::string_view glob, std::string_view text) {
    std::size_t g = 0;
    std::size_t t = 0;
    std::size_t lastStar = std::string_view::npos;
    std::size_t starMatchedTo = 0;
    while (t < text.size()) {
        if (g < glob.size() && glob[g] == '*') {
            lastStar = g++;
            starMatchedTo = t;
        } else if (g < glob.size() && (glob[g] == '?' || glob[g] == text[t])) {
            ++g;
            ++t;
        } else if (lastStar != std::string_view::npos) {
            g = lastStar + 1;
            t = ++starMatchedTo;
        } else {
            return false;
        }
    }
    return glob.find_first_not_of('*', g) == std::string_view::npos;
}

} // namespace camscope
