#pragma once

#include "core/emulator/cpu.h"
#include "core/emulator/programs/symbols.h"

namespace camscope::guest {

enum class ProgramFormat : std::uint8_t { Elf, PsxExe, Dol, Overlay, RamDump };

constexpr std::size_t maxProgramBytes = std::size_t{256} << 20U;

/// `size` bytes of memory, which start with `bytes` and go on with zeros.
struct Segment {
    Address address = 0;
    std::uint32_t size = 0;
    std::string_view bytes{}; ///< Part of Program::file.
};

/// Guest code and data, read from a file and known to fit its console's memory. It is cheap to copy but for
/// its symbols.
struct Program {
    ProgramFormat format{};
    Console console{};
    std::shared_ptr<const std::string> file{}; ///< All of it, for whoever checks its identity.
    std::vector<Segment> segments{};           ///< A later one goes over an earlier one.
    Address entry = 0;                         ///< 0 for an overlay or a dump.
    BaseRegisters bases{};                     ///< Each is 0 if the file does not give it.
    std::vector<Address> constructors{};       ///< An overlay's: call each once it is in memory.
    std::string overlayName{};                 ///< An overlay's, for Symbols::withOverlays().
    Symbols symbols{};

    /// Not logged. Throws an Error if `memory` is another console's and lacks the room.
    void copyInto(Memory& memory) const;
};

/// What is left out is detected. A file of another console than the given one is refused.
struct ProgramHints {
    std::optional<ProgramFormat> format{};
    std::optional<Console> console{}; ///< A 32 MiB dump needs it: it may be a PS2's or a GameCube's.
};

/// An Error names the offset of the damage, and loadProgram() the file too.
Program parseProgram(std::string bytes, const ProgramHints& hints = {});
Program loadProgram(const std::filesystem::path& path, const ProgramHints& hints = {});

/// Sets those of the small-data bases that are 0 from `_gp`, or `_SDA_BASE_` and `_SDA2_BASE_`.
void fillInBases(BaseRegisters& bases, Console console, const Symbols& symbols);

/// A whole file of at most maxProgramBytes.
std::string readProgramFile(const std::filesystem::path& path);

} // namespace camscope::guest
