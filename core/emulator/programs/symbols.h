#pragma once

#include "core/console/console.h"

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace camscope::guest {

struct Symbol {
    std::string name;
    Address address = 0;
    std::uint32_t size = 0; ///< 0 if it is not known.
    std::string overlay{};  ///< Empty for the main program, which is always in memory.
};

/// A program's names for its functions and data.
class Symbols {
public:
    Symbols() = default;

    /// If a name repeats, the first symbol wins.
    explicit Symbols(std::vector<Symbol> symbols);

    /// If a name repeats, the symbol in `others` wins.
    void add(const Symbols& others);

    /// The symbols of the main program and of these overlays, which share their addresses with the rest.
    /// Case and a ".prg" ending do not matter.
    Symbols withOverlays(std::span<const std::string> overlays) const;

    std::span<const Symbol> all() const { return m_symbols; }
    const Symbol* find(std::string_view name) const;

    /// Throws an Error that suggests the nearest name.
    Address addressOf(std::string_view name) const;

    /// A symbol of unknown size reaches to the next one, up to 64 KiB.
    const Symbol* containing(Address address) const;

    /// "name" or "name+0x10", fit to print. Empty if no symbol contains the address.
    std::string describe(Address address) const;

private:
    std::vector<Symbol> m_symbols;
    std::vector<std::uint32_t> m_byName; ///< Indices into m_symbols.
    std::vector<std::uint32_t> m_byAddress;
};

/// `name` without the ".prg" that ends the name of an overlay's file or section.
std::string_view overlayStem(std::string_view name);

/// Reads an ELF file's table, or any list or map of docs/reference/emulator.md. An Error names the line or
/// offset, and loadSymbols() the file too.
Symbols parseSymbols(std::string_view bytes);
Symbols loadSymbols(const std::filesystem::path& path);

} // namespace camscope::guest
