#include "core/formats/melee/byte_view.h"

#include "camscope/base/error.h"

#include <fmt/format.h>

namespace camscope::melee {

std::string offsetText(std::uint64_t offset) {
    return fmt::format("0x{:X}", offset);
}

std::string_view ByteView::slice(std::uint64_t offset, std::uint64_t count) const {
    if (offset > size() || count > size() - offset)
        throw Error(fmt::format("offset 0x{:X}: {} bytes should be here, but the data ends at 0x{:X}", offset,
                                count, size()));
    return m_bytes.substr(offset, count);
}

std::string_view ByteView::text(std::uint64_t offset) const {
    constexpr std::size_t maxNameBytes = 1024;
    const std::string_view rest = offset < size() ? m_bytes.substr(offset, maxNameBytes) : "";
    const std::size_t end = rest.find('\0');
    if (end == std::string_view::npos)
        throw Error(fmt::format("offset 0x{:X}: a name should be here, but none is", offset));
    return rest.substr(0, end);
}

} // namespace camscope::melee
