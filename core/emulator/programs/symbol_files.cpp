#include "core/base/input_file.h"
#include "core/base/text.h"
#include "core/emulator/programs/image.h"

#include <fmt/format.h>

#include <algorithm>

namespace camscope::guest {
namespace {

constexpr auto nowhere = std::string_view::npos;

std::string_view takeWord(std::string_view& text) {
    const std::string_view word = takeUpTo(text, " \t");
    text = trimmed(text);
    return word;
}

bool hasHexPrefix(std::string_view text) {
    return text.starts_with("0x") || text.starts_with("0X");
}

std::optional<std::uint32_t> parseAnyHex(std::string_view text) {
    return parseHex(text.substr(hasHexPrefix(text) ? 2 : 0));
}

/// Tools for 64-bit hosts print 16 digits, and may extend the sign.
std::optional<std::uint32_t> parseWideHex(std::string_view text) {
    const bool isWide = text.size() == 16 &&
                        (text.starts_with("00000000") || equalIgnoringCase(text.substr(0, 8), "ffffffff"));
    return parseHex(text.substr(isWide ? 8 : 0));
}

std::optional<std::uint32_t> parseHexOrDecimal(std::string_view text) {
    return hasHexPrefix(text) ? parseAnyHex(text) : parseNumber<std::uint32_t>(text);
}

std::uint32_t require(std::string_view what, std::string_view text,
                      std::optional<std::uint32_t> (*parse)(std::string_view)) {
    const auto number = parse(trimmed(text));
    if (!number)
        throw Error(fmt::format("{} is not {}", inQuotes(trimmed(text)), what));
    return *number;
}

std::string overlayNamed(std::string_view name) {
    return std::string(name == "main" ? "" : name);
}

/// decomp-toolkit's `name = .text:0x80342DB8; // size:0x44`, and splat's, which has no section.
std::optional<Symbol> readAssignment(std::string_view line) {
    const std::size_t comment = line.find("//");
    std::string_view attributes = comment == nowhere ? "" : trimmed(line.substr(comment + 2));
    std::string_view statement = trimmed(line.substr(0, comment));
    for (const std::string_view wrapper : {"PROVIDE_HIDDEN", "PROVIDE", "HIDDEN"}) {
        if (statement.starts_with(wrapper) && trimmed(statement.substr(wrapper.size())).starts_with('('))
            statement = statement.substr(0, statement.rfind(')')).substr(statement.find('(') + 1);
    }
    const std::size_t equals = statement.rfind('=');
    if (equals == nowhere || equals == 0)
        throw Error(fmt::format("expected NAME = ADDRESS; but found {}", inQuotes(line)));

    std::string_view rest = statement.substr(equals + 1);
    std::string_view value = takeUpTo(rest, ";");
    const std::size_t colon = value.rfind(':');
    value.remove_prefix(colon + 1);
    Symbol symbol{std::string(trimmed(statement.substr(0, equals))),
                  require("an address", value, parseHexOrDecimal)};
    if (colon != nowhere && symbol.address < 0x80000000)
        throw Error(
            fmt::format("{} is an offset in a REL module, not an address; use the symbols of main.dol, or "
                        "Dolphin's map of the running game",
                        inQuotes(line)));
    while (!attributes.empty()) {
        std::string_view attribute = takeWord(attributes);
        const std::string_view key = takeUpTo(attribute, ":");
        if (key == "size" && !attribute.empty())
            symbol.size = require("a size", attribute, parseHexOrDecimal);
        else if (key == "segment")
            symbol.overlay = overlayNamed(attribute);
    }
    return symbol;
}

/// Overlay, address, size, kind and name, between tabs.
std::optional<Symbol> readTabbed(std::string_view line) {
    Symbol symbol;
    symbol.overlay = overlayNamed(takeUpTo(line, "\t"));
    symbol.address = require("an address", takeUpTo(line, "\t"), parseAnyHex);
    symbol.size = require("a size", takeUpTo(line, "\t"), parseHexOrDecimal);
    takeUpTo(line, "\t");
    symbol.name = takeUpTo(line, "\t");
    if (symbol.name.empty())
        throw Error("the fifth column has no name");
    return symbol;
}

bool isFullHexWord(std::string_view word) {
    return word.size() == 8 && parseAnyHex(word);
}

/// Start, size, address, perhaps a file offset, an alignment, and the name. Maps have much else, which is
/// passed over, but for the `name address` lines that give the linker's own symbols.
std::optional<Symbol> readMapLine(std::string_view line) {
    const std::string_view first = takeWord(line);
    if (!isFullHexWord(first)) {
        if (first.starts_with('_') && isFullHexWord(line))
            return Symbol{std::string(first), require("an address", line, parseAnyHex)};
        return std::nullopt;
    }
    Symbol symbol;
    symbol.size = require("a size", takeWord(line), parseAnyHex);
    symbol.address = require("an address", takeWord(line), parseAnyHex);
    if (std::string_view rest = line; isFullHexWord(takeWord(rest)) && !rest.empty())
        line = rest;
    if (std::string_view rest = line; parseNumber<std::uint32_t>(takeWord(rest)))
        line = rest;

    // CodeWarrior adds the object file after a tab, and lists sections and padding among the symbols.
    const std::string_view name = takeUpTo(line, "\t");
    symbol.name = trimmed(name.substr(0, name.find(" (entry of ")));
    if (symbol.name.empty())
        throw Error("the symbol has no name");
    if (symbol.name.starts_with('.') || symbol.name.starts_with('*'))
        return std::nullopt;
    return symbol;
}

/// GNU ld's map gives a symbol as `0x80001000 name`, among much else that is passed over.
std::optional<Symbol> readGnuMapLine(std::string_view line) {
    const std::string_view first = takeWord(line);
    const std::string_view name = takeWord(line);
    const auto address = hasHexPrefix(first) ? parseWideHex(first.substr(2)) : std::nullopt;
    const bool isName = !name.empty() && (isLetter(name.front()) || name.front() == '_') && name != "PROVIDE";
    if (!address || !isName || !(line.empty() || line.starts_with('=')))
        return std::nullopt;
    return Symbol{std::string(name), *address};
}

/// `address name` from PCSX-Redux and no$psx, `address name,size` from PCSX2, and `address [size] letter
/// name` from nm.
std::optional<Symbol> readAddressFirst(std::string_view line) {
    const std::string_view first = takeWord(line);
    if (first == "U" || first == "w" || first == "v") // nm's symbols that have no address.
        return std::nullopt;
    Symbol symbol{{}, require("an address", first, parseWideHex)};
    if (std::string_view rest = line; takeWord(rest).size() == first.size() && rest.find(' ') == 1)
        symbol.size = require("a size", takeWord(line), parseWideHex);
    if (std::string_view rest = line; takeWord(rest).size() == 1 && !rest.empty())
        line = rest;
    if (const std::size_t comma = line.rfind(','); comma != nowhere && parseHex(line.substr(comma + 1))) {
        symbol.size = require("a size", line.substr(comma + 1), parseAnyHex);
        line = line.substr(0, comma);
    }
    if (line.empty())
        throw Error("the symbol has no name");
    symbol.name = line;
    // These mark the file's start, and kinds of data.
    return line == "0" || line.starts_with('.') ? std::nullopt : std::optional(std::move(symbol));
}

/// A line that has an address first, and then no second and third as a linker's map has.
bool isAddressFirst(std::string_view line) {
    const std::string_view first = takeWord(line);
    const bool hasSize = parseHex(takeWord(line)).has_value();
    return first == "U" || ((first.size() == 8 || first.size() == 16) && parseWideHex(first) &&
                            !(hasSize && isFullHexWord(takeWord(line))));
}

/// `text` with its /* */ comments blanked, and its lines where they were.
std::string withoutBlockComments(std::string_view text) {
    std::string plain(text);
    for (std::size_t start = plain.find("/*"); start != nowhere; start = plain.find("/*", start + 1)) {
        const std::size_t lineStart = plain.rfind('\n', start) + 1;
        const std::string_view before = trimmed(std::string_view(plain).substr(lineStart, start - lineStart));
        if (!before.empty() && !before.ends_with(';'))
            start = std::min(plain.find('\n', start), plain.size() - 1);
        else
            for (const std::size_t end = std::min(plain.find("*/", start + 2), plain.size() - 2) + 1;
                 start <= end; ++start)
                plain[start] = plain[start] == '\n' ? '\n' : ' ';
    }
    return plain;
}

using LineReader = std::optional<Symbol> (*)(std::string_view line);

LineReader readerFor(std::string_view text, std::string_view firstLine) {
    std::string_view words = firstLine;
    const std::string_view firstWord = takeWord(words);
    if (text.find("Linker script and memory map") != nowhere)
        return readGnuMapLine;
    if (std::ranges::count(firstLine, '\t') >= 4 && parseAnyHex(takeWord(words)) && !isFullHexWord(firstWord))
        return readTabbed;
    if (firstLine.find('=') != nowhere && !isFullHexWord(firstWord))
        return readAssignment;
    if (text.find(" section layout") == nowhere && isAddressFirst(firstLine))
        return readAddressFirst;
    if (text.find(" section layout") != nowhere || firstWord.starts_with('.') || isFullHexWord(firstWord))
        return readMapLine;
    throw Error(
        "this is not an ELF file, a symbol list, a linker map, a .sym or .syms file or the output of nm");
}

bool isComment(std::string_view line) {
    return line.starts_with("//") || line.starts_with('#') || line.starts_with(';');
}

Symbols readText(std::string_view text) {
    constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
    text.remove_prefix(text.starts_with(byteOrderMark) ? byteOrderMark.size() : 0);
    const std::string plain = withoutBlockComments(text);
    text = plain;
    std::vector<Symbol> symbols;
    LineReader read = nullptr;
    for (std::size_t number = 1; !text.empty(); ++number) {
        std::string_view line = takeUpTo(text, "\n");
        line = trimmed(line.substr(0, line.size() - (line.ends_with('\r') ? 1 : 0)));
        if (line.empty() || isComment(line))
            continue;
        try {
            if (line.size() > InputFile::maxLineBytes)
                throw Error("is longer than the limit of 1 MiB");
            if (read == nullptr)
                read = readerFor(text, line);
            if (auto symbol = read(line))
                addSymbol(symbols, std::move(*symbol));
        } catch (const Error& error) {
            throw error.within(fmt::format("line {}", number));
        }
    }
    return Symbols(std::move(symbols));
}

} // namespace

void addSymbol(std::vector<Symbol>& symbols, Symbol symbol) {
    if (symbols.size() == 2'000'000)
        throw Error("there are more symbols than the limit of 2,000,000");
    symbols.push_back(std::move(symbol));
}

Symbols parseSymbols(std::string_view bytes) {
    if (!bytes.starts_with(elfMagic))
        return readText(bytes);
    Symbols symbols = readElfSymbols(bytes);
    if (symbols.all().empty())
        throw Error("has no symbols");
    return symbols;
}

Symbols loadSymbols(const std::filesystem::path& path) {
    return within(printable(path.string()), [&] { return parseSymbols(readProgramFile(path)); });
}

} // namespace camscope::guest
