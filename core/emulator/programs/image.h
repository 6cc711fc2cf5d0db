#pragma once

#include "camscope/base/error.h"
#include "core/emulator/programs/program.h"

namespace camscope::guest {

/// A binary file's bytes, for the loaders. Reading past the end is an Error that names the offset.
class Image {
public:
    Image(std::string_view bytes, std::endian order) : m_bytes(bytes), m_order(order) {}

    std::size_t size() const { return m_bytes.size(); }
    std::uint32_t byte(std::uint64_t offset) const { return number(offset, 1); }
    std::uint32_t half(std::uint64_t offset) const { return number(offset, 2); }
    std::uint32_t word(std::uint64_t offset) const { return number(offset, 4); }

    /// The bytes of `what`, whose place the file gives at the offset `toldAt`.
    std::string_view slice(std::uint64_t offset, std::uint64_t size, std::string_view what,
                           std::uint64_t toldAt) const;

private:
    std::uint32_t number(std::uint64_t offset, std::size_t size) const;

    std::string_view m_bytes;
    std::endian m_order;
};

Error damageAt(std::uint64_t offset, const std::string& cause);

/// Adds `segment`, which the file describes at the offset `toldAt`, unless it is empty. It must fit memory.
void addSegment(Program& program, const Segment& segment, std::uint64_t toldAt);

/// Throws an Error past a limit on the number of symbols, since each takes far more memory than its line in a
/// file.
void addSymbol(std::vector<Symbol>& symbols, Symbol symbol);

constexpr std::string_view elfMagic = "\177ELF";

/// Fills in `program` from its file. A MIPS file that does not name its CPU is taken to be `expected`'s.
void readElf(Program& program, std::optional<Console> expected);
Symbols readElfSymbols(std::string_view bytes);

} // namespace camscope::guest
