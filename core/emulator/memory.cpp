#include "core/emulator/memory.h"

#include <algorithm>

namespace camscope::guest {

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
