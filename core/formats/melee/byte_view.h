#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

namespace camscope::melee {

/// "0x1F4", as messages and sheets give an offset.
std::string offsetText(std::uint64_t offset);

/// Reads numbers from bytes that cannot be trusted: one that lies outside them is an Error with its offset.
/// They are big-endian unless the function says otherwise.
class ByteView {
public:
    explicit ByteView(std::string_view bytes) : m_bytes(bytes) {}

    std::size_t size() const { return m_bytes.size(); }
    std::string_view slice(std::uint64_t offset, std::uint64_t count) const;

    /// Up to the next zero byte, which must be there.
    std::string_view text(std::uint64_t offset) const;

    std::uint8_t u8(std::uint64_t offset) const { return big<std::uint8_t>(offset); }
    std::uint16_t u16(std::uint64_t offset) const { return big<std::uint16_t>(offset); }
    std::uint32_t u32(std::uint64_t offset) const { return big<std::uint32_t>(offset); }
    std::uint64_t u64(std::uint64_t offset) const { return big<std::uint64_t>(offset); }
    std::int16_t s16(std::uint64_t offset) const { return std::bit_cast<std::int16_t>(u16(offset)); }
    std::int32_t s32(std::uint64_t offset) const { return std::bit_cast<std::int32_t>(u32(offset)); }
    float f32(std::uint64_t offset) const { return std::bit_cast<float>(u32(offset)); }

    template <class Unsigned>
    Unsigned little(std::uint64_t offset) const {
        const std::string_view bytes = slice(offset, sizeof(Unsigned));
        return static_cast<Unsigned>(join(bytes.rbegin(), bytes.rend()));
    }

private:
    template <class Unsigned>
    Unsigned big(std::uint64_t offset) const {
        const std::string_view bytes = slice(offset, sizeof(Unsigned));
        return static_cast<Unsigned>(join(bytes.begin(), bytes.end()));
    }

    template <class Iterator>
    static std::uint64_t join(Iterator highest, const Iterator& end) {
        std::uint64_t number = 0;
        for (; highest != end; ++highest)
            number = number << 8U | static_cast<std::uint8_t>(*highest);
        return number;
    }

    std::string_view m_bytes;
};

} // namespace camscope::melee
