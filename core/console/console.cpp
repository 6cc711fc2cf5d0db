#include "core/console/console.h"

#include <algorithm>

namespace camscope {
namespace {

constexpr std::uint32_t kib = 1024;
constexpr std::uint32_t mib = 1024 * kib;

constexpr std::array<Region, 5> ps1Regions{{
    {0x80000000, 2 * mib, 0},
    {0x00000000, 2 * mib, 0},
    {0xA0000000, 2 * mib, 0},
    {0x1F800000, kib, 2 * mib}, // The scratchpad.
    {0x9F800000, kib, 2 * mib},
}};

constexpr std::array<Region, 6> ps2Regions{{
    {0x00000000, 32 * mib, 0},
    {0x20000000, 32 * mib, 0},
    {0x30000000, 32 * mib, 0},
    {0x80000000, 32 * mib, 0},
    {0x70000000, 16 * kib, 32 * mib},           // The scratchpad.
    {0x11004000, 4 * kib, 32 * mib + 16 * kib}, // VU0's data.
}};

constexpr std::array<Region, 2> gameCubeRegions{{{0x80000000, 24 * mib, 0}, {0xC0000000, 24 * mib, 0}}};

constexpr Region playStationBootRom{0xBFC00000, 512 * kib};
constexpr std::array<Address, 3> ps1BiosTables{0xA0, 0xB0, 0xC0};

constexpr std::array<SmallDataRegister, 1> mipsSmallData{{{"gp", "_gp"}}};
constexpr std::array<SmallDataRegister, 2> powerPcSmallData{{{"r13", "_SDA_BASE_"}, {"r2", "_SDA2_BASE_"}}};

/// The offset in RAM of the first byte, if all of them lie within one mirror and its repeats.
std::optional<std::uint32_t> offsetInMirror(const ConsoleInfo& info, Address address, std::uint64_t size) {
    for (const Region& region : info.regions) {
        if (region.offset == 0 && Region{region.start, region.size * info.ramCopies}.holds(address, size))
            return (address - region.start) % region.size;
    }
    return std::nullopt;
}

} // namespace

constexpr std::array<ConsoleInfo, 3> consoles{{
    {.name = "ps1",
     .title = "PlayStation",
     .processor = Processor::R3000,
     .processorTitle = "R3000A and GTE",
     .hasFloatRegisters = false,
     .smallDataRegisters = mipsSmallData,
     .regions = ps1Regions,
     .spareRam = {0x801C0000, 128 * kib},
     .ramCopies = 4, // Games keep their stack in the last copy.
     .bootRom = playStationBootRom,
     .biosTables = ps1BiosTables},
    {.name = "ps2",
     .title = "PlayStation 2",
     .processor = Processor::R5900,
     .processorTitle = "R5900",
     .hasFloatModes = true,
     .smallDataRegisters = mipsSmallData,
     .regions = ps2Regions,
     .spareRam = {0x01E00000, mib},
     .bootRom = playStationBootRom},
    {.name = "gamecube",
     .title = "GameCube",
     .processor = Processor::Gekko,
     .processorTitle = "Gekko",
     .byteOrder = std::endian::big,
     .smallDataRegisters = powerPcSmallData,
     .regions = gameCubeRegions,
     .spareRam = {0x81600000, mib},
     .paddedDumpSize = 32 * mib,
     .discHeader = 0x80000000},
}};

std::span<const std::string_view> consoleNames() {
    static constexpr auto names = [] {
        std::array<std::string_view, consoles.size()> all;
        std::ranges::transform(consoles, all.begin(), &ConsoleInfo::name);
        return all;
    }();
    return names;
}

bool isMapped(Console console, Address address, std::uint64_t size) {
    return std::ranges::any_of(regionsOf(console),
                               [&](const Region& region) { return region.holds(address, size); });
}

std::optional<std::uint32_t> ramOffset(Console console, Address address, std::uint64_t size) {
    const ConsoleInfo& info = infoOf(console);
    const auto offset = offsetInMirror(info, address, size);
    return offset && *offset + size <= info.ram().size ? offset : std::nullopt;
}

bool isMemory(Console console, Address address, std::uint64_t size) {
    const ConsoleInfo& info = infoOf(console);
    return offsetInMirror(info, address, size) || isMapped(console, address, size) ||
           (info.bootRom && info.bootRom->holds(address, size));
}

} // namespace camscope
