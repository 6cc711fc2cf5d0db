#pragma once

#include "core/emulator/address_space.h"
#include "core/formats/profile/formula.h"

namespace camscope::guest {

/// Numbers in a console's byte order. A misaligned one is treated as no memory.
class MemoryScope : public Formula::Scope {
public:
    MemoryScope(AddressSpace& space, Console console) : m_space(space), m_console(console) {}

    AddressSpace& space() const { return m_space; }

    std::optional<std::uint32_t> load(Address address, StoredType type) override {
        std::array<std::uint8_t, 4> bytes{};
        const std::uint32_t size = sizeOf(type);
        if (address % size != 0 || !m_space.read(address, std::span(bytes).first(size)))
            return std::nullopt;
        std::uint32_t bits = 0;
        for (std::uint32_t i = 0; i < size; ++i)
            bits |= std::uint32_t{bytes[i]} << shiftOf(i, size);
        return extended(bits, type);
    }

    [[nodiscard]] bool store(Address address, StoredType type, std::uint32_t bits) const {
        const std::array<std::uint8_t, 4> bytes = bytesOf(bits, type);
        return address % sizeOf(type) == 0 && m_space.write(address, std::span(bytes).first(sizeOf(type)));
    }

    /// As they lie in memory, followed by zeros.
    std::array<std::uint8_t, 4> bytesOf(std::uint32_t bits, StoredType type) const {
        std::array<std::uint8_t, 4> bytes{};
        for (std::uint32_t i = 0; i < sizeOf(type); ++i)
            bytes[i] = static_cast<std::uint8_t>(bits >> shiftOf(i, sizeOf(type)));
        return bytes;
    }

    /// What `bits` read back as, once stored as `type`.
    static std::uint32_t extended(std::uint32_t bits, StoredType type) {
        const std::uint32_t spare = 32 - 8 * sizeOf(type);
        const std::uint32_t signBit = type == StoredType::S8 ? 0x80 : type == StoredType::S16 ? 0x8000 : 0;
        return ((bits << spare >> spare) ^ signBit) - signBit;
    }

private:
    std::uint32_t shiftOf(std::uint32_t byte, std::uint32_t size) const {
        return 8 * (isBigEndian(m_console) ? size - 1 - byte : byte);
    }

    AddressSpace& m_space;
    Console m_console;
};

} // namespace camscope::guest
