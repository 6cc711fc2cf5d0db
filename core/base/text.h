#pragma once

#include <charconv>
#include <concepts>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace camscope {

/// These three know only ASCII, whatever the locale.
constexpr bool isDigit(char c) {
    return c >= '0' && c <= '9';
}

constexpr bool isLetter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

constexpr char lowerCase(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

std::string_view trimmed(std::string_view text);

/// Returns the text before the first of `separators`, and removes it and the separator from `text`.
std::string_view takeUpTo(std::string_view& text, std::string_view separators);

/// Reads all of `text` as a number in hex of either case, with no prefix.
std::optional<std::uint32_t> parseHex(std::string_view text);

/// Lower-case, with `separator` before each byte.
std::string toHex(std::span<const std::uint8_t> bytes, std::string_view separator = {});

void appendUtf8(std::string& text, char32_t code);

/// Reads all of `text` as a decimal number, whatever the locale.
template <class Number>
std::optional<Number> parseNumber(std::string_view text) {
    Number number{};
    const auto [stop, status] = std::from_chars(text.data(), text.data() + text.size(), number);
    return status == std::errc{} && stop == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

bool equalIgnoringCase(std::string_view a, std::string_view b);

/// Text from a file, made fit for a one-line message: in quotes, cut short, control bytes escaped.
std::string inQuotes(std::string_view text);

/// `text` with its control bytes escaped, so that it stays on one line and sends a terminal no commands.
std::string printable(std::string_view text);

/// "1 frame", or "2 frames".
std::string counted(std::integral auto count, std::string_view noun) {
    return std::to_string(count).append(" ").append(noun).append(count == 1 ? "" : "s");
}

/// The first `most` of `items`, each put through `show`, and how many more there are.
std::string listOf(std::span<const std::string> items, std::size_t most = 8,
                   std::string (*show)(std::string_view) = printable);

/// The candidate that takes the fewest typing corrections to reach from `name`.
std::string_view nearestName(std::string_view name, std::span<const std::string_view> candidates);

/// Whether `typed` is `meant` but for letter case and a slip or two: fewer for a short word.
bool isNearMiss(std::string_view typed, std::string_view meant);

/// `*` matches any run of characters and `?` any one.
bool matchesGlob(std::string_view glob, std::string_view text);

} // namespace camscope
