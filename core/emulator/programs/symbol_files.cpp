#include "core/base/input_file.h"
#include "core/base/text.h"
#include "core/emulator/programs/image.h"

#include <fmt/core.h>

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
    const std::string_view statement = line.substr(0, comment);
    const std::size_t equals = statement.rfind('=');
    if (equals == nowhere || equals == 0)
        throw Error(fmt::format("expected NAME = ADDRESS; but found {}", inQuotes(line)));

    std::string_view rest = statement.substr(equals + 1);
    std::string_view value = takeUpTo(rest, ";");
    if (const std::size_t colon = value.rfind(':'); colon != nowhere)
        value.remove_prefix(colon + 1);
    Symbol symbol{std::string(trimmed(statement.substr(0, equals))),
                  require("an address", value, parseHexOrDecimal)};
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

using LineReader = std::optional<Symbol> (*)(std::string_view line);

LineReader readerFor(std::string_view text, std::string_view firstLine) {
    std::string_view words = firstLine;
    const std::string_view firstWord = takeWord(words);
    if (std::ranges::count(firstLine, '\t') >= 4 && parseAnyHex(takeWord(words)) && !isFullHexWord(firstWord))
        return readTabbed;
    if (firstLine.find('=') != nowhere && !isFullHexWord(firstWord))
        return readAssignment;
    if (text.find(" section layout") != nowhere || firstWord.starts_with('.') || isFullHexWord(firstWord))
        return readMapLine;
    throw Error(
        "this is not an ELF file, a decomp-toolkit or splat symbol list, a linker map or a .syms file");
}

bool isComment(std::string_view line) {
    return line.starts_with("//") || line.starts_with('#') ||
           (line.starts_with("/*") && line.ends_with("*/"));
}

Symbols readText(std::string_view text) {
    constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
    text.remove_prefix(text.starts_with(byteOrderMark) ? byteOrderMark.size() : 0);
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
    Symbols symbols = bytes.starts_with(elfMagic) ? readElfSymbols(bytes) : readText(bytes);
    if (symbols.all().empty())
        throw Error("has no symbols");
    return symbols;
}

Symbols loadSymbols(const std::filesystem::path& path) {
    return within(printable(path.string()), [&] { return parseSymbols(readProgramFile(path)); });
}

} // namespace camscope::guest
