#include "core/emulator/programs/symbols.h"

#include "camscope/base/error.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace camscope::guest {
namespace {

/// Ignores case. Also ignores CodeWarrior's C++ mangling, unless `name` is mangled too.
const Symbol& nearestSymbol(std::string_view name, std::span<const Symbol> symbols) {
    const bool isMangled = name.find("__", 1) != std::string_view::npos;
    constexpr std::size_t maxCompared = 128;
    std::vector<std::string> plain;
    for (const Symbol& symbol : symbols) {
        const std::size_t end = isMangled ? std::string::npos : symbol.name.find("__", 1);
        plain.push_back(symbol.name.substr(0, std::min(end, maxCompared)));
        for (char& c : plain.back())
            c = lowerCase(c);
    }
    const std::vector<std::string_view> candidates(plain.begin(), plain.end());
    return symbols[std::ranges::find(candidates, nearestName(name, candidates)) - candidates.begin()];
}

} // namespace

Symbols::Symbols(std::vector<Symbol> symbols) : m_symbols(std::move(symbols)), m_byName(m_symbols.size()) {
    std::iota(m_byName.begin(), m_byName.end(), 0);
    m_byAddress = m_byName;
    std::ranges::sort(m_byName, {},
                      [&](std::uint32_t i) { return std::pair(std::string_view(m_symbols[i].name), i); });
    // This one is searched backwards, so the first of those at one address goes last.
    std::ranges::sort(m_byAddress, {}, [&](std::uint32_t i) { return std::pair(m_symbols[i].address, ~i); });
}

void Symbols::add(const Symbols& others) {
    std::vector<Symbol> joined = others.m_symbols;
    joined.insert(joined.end(), m_symbols.begin(), m_symbols.end());
    *this = Symbols(std::move(joined));
}

Symbols Symbols::withOverlays(std::span<const std::string> overlays) const {
    std::vector<Symbol> kept;
    for (const Symbol& symbol : m_symbols) {
        const auto isItsOverlay = [&](const std::string& overlay) {
            return equalIgnoringCase(overlayStem(overlay), overlayStem(symbol.overlay));
        };
        if (symbol.overlay.empty() || std::ranges::any_of(overlays, isItsOverlay))
            kept.push_back(symbol);
    }
    return Symbols(std::move(kept));
}

const Symbol* Symbols::find(std::string_view name) const {
    const auto found = std::ranges::lower_bound(
        m_byName, name, {}, [&](std::uint32_t i) { return std::string_view(m_symbols[i].name); });
    return found != m_byName.end() && m_symbols[*found].name == name ? &m_symbols[*found] : nullptr;
}

Address Symbols::addressOf(std::string_view name) const {
    if (const Symbol* symbol = find(name))
        return symbol->address;
    if (m_symbols.empty())
        throw Error(fmt::format("there is no symbol {}, since no symbols are loaded", inQuotes(name)));
    throw Error(fmt::format("there is no symbol {}; the nearest is {}", inQuotes(name),
                            inQuotes(nearestSymbol(name, m_symbols).name)));
}

const Symbol* Symbols::containing(Address address) const {
    constexpr std::ptrdiff_t maxLabelsInFunction = 256;
    constexpr std::uint32_t reachWithoutSize = 0x10000;
    const auto after = std::ranges::upper_bound(m_byAddress, address, {},
                                                [&](std::uint32_t i) { return m_symbols[i].address; });
    const std::ptrdiff_t candidates = std::min(after - m_byAddress.begin(), maxLabelsInFunction);
    for (std::ptrdiff_t back = 1; back <= candidates; ++back) {
        const Symbol& symbol = m_symbols[*(after - back)];
        if (address - symbol.address < symbol.size)
            return &symbol;
    }
    if (candidates == 0)
        return nullptr;
    const Symbol& nearest = m_symbols[*(after - 1)];
    return nearest.size == 0 && address - nearest.address < reachWithoutSize ? &nearest : nullptr;
}

std::string Symbols::describe(Address address) const {
    const Symbol* symbol = containing(address);
    if (symbol == nullptr)
        return {};
    const std::string name = printable(symbol->name);
    return address == symbol->address ? name : fmt::format("{}+0x{:X}", name, address - symbol->address);
}

std::string_view overlayStem(std::string_view name) {
    constexpr std::string_view ending = ".prg";
    const std::size_t stem = name.size() - std::min(name.size(), ending.size());
    return equalIgnoringCase(name.substr(stem), ending) ? name.substr(0, stem) : name;
}

} // namespace camscope::guest
