#include "core/emulator/memory.h"

#include <algorithm>

namespace camscope::guest {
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

} // namespace

std::span<const Region> regionsOf(Console console) {
    if (console == Console::Ps1)
        return ps1Regions;
    if (console == Console::Ps2)
        return ps2Regions;
    return gameCubeRegions;
}

Memory::Memory(std::span<const Region> regions) {
    for (const Region& region : regions) {
        m_regions[region.start >> 28U] = region;
        m_size = std::max(m_size, std::size_t{region.offset} + region.size);
    }
    // The system zeroes these pages only as they are touched, and most never are.
    m_bytes.reset(static_cast<std::uint8_t*>(std::calloc(m_size, 1)));
    if (!m_bytes)
        throw std::bad_alloc();
}

bool Memory::read(Address address, std::span<std::uint8_t> bytes) {
    const auto offset = offsetOf(address, bytes.size());
    if (offset)
        std::copy_n(m_bytes.get() + *offset, bytes.size(), bytes.begin());
    return offset.has_value();
}

bool Memory::write(Address address, std::span<const std::uint8_t> bytes) {
    return write(address, bytes, Writer{});
}

bool Memory::write(Address address, std::span<const std::uint8_t> bytes, Writer writer) {
    const auto offset = offsetOf(address, bytes.size());
    if (!offset)
        return false;
    const auto size = static_cast<std::uint32_t>(bytes.size());
    for (std::uint32_t done = 0; done < size; done += 8)
        put(*offset + done, &bytes[done], std::min(size - done, 8U), writer);
    return true;
}

void Memory::undoLog() {
    for (; !m_log.empty(); m_log.pop_back())
        std::memcpy(m_bytes.get() + m_log.back().offset, m_log.back().before.data(), m_log.back().size);
}

} // namespace camscope::guest
