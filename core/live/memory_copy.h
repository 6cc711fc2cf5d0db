#pragma once

#include "core/emulator/address_space.h"
#include "core/live/transports/transport.h"

namespace camscope::live {

/// A copy of the parts of a game's memory that were read last time, so that they can all be fetched again in
/// one go. What it lacks is fetched when it is read, as happens after a pointer has changed.
class MemoryCopy final : public guest::AddressSpace {
public:
    explicit MemoryCopy(Transport& transport) : m_transport(transport) {}

    /// Fetches them afresh, in this order.
    static void refresh(std::initializer_list<MemoryCopy*> copies);

    bool read(Address address, std::span<std::uint8_t> bytes) override;

    /// Writes to the game. The copy shows the new bytes after the next refresh.
    bool write(Address address, std::span<const std::uint8_t> bytes) override;

    /// Changes the copy alone.
    void overlay(Address address, std::span<const std::uint8_t> bytes);

    /// Whether a read since the last refresh had to be fetched by itself, and so is of a later time.
    bool hasFetchedLate() const { return m_hasFetchedLate; }

    /// Whether any refresh since settle() has brought other bytes.
    bool hasChanged() const { return m_hasChanged; }

    /// Forgets the parts that have not been read since the last call.
    void settle();

private:
    struct Part {
        MemoryBlock block;
        MemoryBlock previous{};
        bool isUsed = true;
    };

    Transport& m_transport;
    std::vector<Part> m_parts;
    bool m_hasFetchedLate = false;
    bool m_hasChanged = true;
};

/// The id in the disc's header, on a console that keeps one in RAM. It is empty after booting an ELF, and
/// briefly after booting a disc.
std::string gameIdOf(Console console, guest::AddressSpace& memory);

} // namespace camscope::live
