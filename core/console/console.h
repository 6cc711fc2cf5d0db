#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

/// What camscope knows of each console. Other code asks this table, and names a console only where a file
/// format or an emulator belongs to one.
namespace camscope {

enum class Console : std::uint8_t { Ps1, Ps2, GameCube };

enum class Processor : std::uint8_t { R3000, R5900, Gekko };

/// A place in a console's memory, as its programs see it.
using Address = std::uint32_t;

/// Addresses that lead to memory. `offset` is the place in all of the console's memory laid end to end, main
/// RAM first, so mirrors are regions with the same offset.
struct Region {
    Address start = 0;
    std::uint32_t size = 0;
    std::uint32_t offset = 0;

    constexpr bool holds(Address address, std::uint64_t bytes) const {
        return Address{address - start} + bytes <= size;
    }
};

/// A register that points into the small-data area.
struct SmallDataRegister {
    std::string_view name;   ///< As a profile spells it.
    std::string_view symbol; ///< The linker's symbol for its value.
};

struct ConsoleInfo {
    std::string_view name; ///< As a profile and `--console` spell it.
    std::string_view title;
    Processor processor{};
    std::string_view processorTitle;
    std::endian byteOrder = std::endian::little;
    bool hasFloatRegisters = true;
    bool hasFloatModes = false;
    std::span<const SmallDataRegister> smallDataRegisters;

    /// What camscope's emulator maps. The first is main RAM, at the address by which programs know it.
    std::span<const Region> regions;
    Region spareRam; ///< A stretch below the stack, which is a profile's heap unless it names one.
    std::uint32_t ramCopies = 1;      ///< How often the hardware repeats RAM, end to end, in each mirror.
    std::uint32_t paddedDumpSize = 0; ///< If emulators write RAM dumps that are longer than the RAM.
    std::optional<Region> bootRom{};
    std::span<const Address> biosTables{}; ///< What programs jump to in order to call the BIOS.
    std::optional<Address> discHeader{};   ///< Where the game's id and revision are in RAM.

    constexpr const Region& ram() const { return regions.front(); }
};

/// In the order of the enum.
extern const std::array<ConsoleInfo, 3> consoles;

inline const ConsoleInfo& infoOf(Console console) {
    return consoles[static_cast<std::size_t>(console)];
}

inline std::string_view nameOf(Console console) {
    return infoOf(console).name;
}

inline bool isBigEndian(Console console) {
    return infoOf(console).byteOrder == std::endian::big;
}

inline std::span<const Region> regionsOf(Console console) {
    return infoOf(console).regions;
}

/// Each console's name, in the order of the enum.
std::span<const std::string_view> consoleNames();

/// Whether one of regionsOf(console) holds all `size` bytes.
bool isMapped(Console console, Address address, std::uint64_t size);

/// Where `size` bytes at `address` lie in a real console's main RAM; nothing unless they all do.
std::optional<std::uint32_t> ramOffset(Console console, Address address, std::uint64_t size);

/// Whether a real console has memory there: RAM, scratchpad or boot ROM. Some emulators answer for any
/// address, and reading a device's register can change it.
bool isMemory(Console console, Address address, std::uint64_t size);

} // namespace camscope
