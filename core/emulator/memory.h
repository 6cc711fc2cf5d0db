#pragma once

#include "core/emulator/address_space.h"
#include "core/emulator/trap.h"

#include <bit>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <optional>
#include <vector>

namespace camscope::guest {

/// The instruction that made a store. Both addresses are 0 if camscope made it.
struct Writer {
    Address pc = 0;
    Address caller = 0; ///< Where its function returns to, since library routines do many of a game's stores.

    bool isHost() const { return pc == 0; }
};

/// An entry of the write log. A wider store makes several.
struct Write {
    std::uint32_t offset = 0;
    std::uint32_t size = 0;
    Writer writer;
    std::array<std::uint8_t, 8> before{};
    std::array<std::uint8_t, 8> after{};
};

/// All that guest code can touch. It starts zeroed, and logs every store.
class Memory final : public AddressSpace {
public:
    /// No two regions may share the top four bits of an address.
    explicit Memory(std::span<const Region> regions);

    /// These throw a Trap for an unmapped address. Alignment is the CPU's concern.
    template <class T, std::endian Order>
    T load(Address address) const {
        T value = 0;
        std::memcpy(&value, m_bytes.get() + require(address, sizeof value), sizeof value);
        return inOrder<Order>(value);
    }

    template <class T, std::endian Order>
    void store(Address address, T value, Writer writer) {
        value = inOrder<Order>(value);
        put(require(address, sizeof value), &value, sizeof value, writer);
    }

    /// One region's bytes, so that a CPU need not look the region up for each instruction.
    struct Window {
        Address start = 0;
        std::uint32_t size = 0;
        const std::uint8_t* bytes = nullptr;

        /// For an address that is a multiple of 4, as every region's start and size are.
        bool holds(Address address) const { return address - start < size; }

        template <std::endian Order>
        std::uint32_t word(Address address) const {
            std::uint32_t value = 0;
            std::memcpy(&value, bytes + (address - start), sizeof value);
            return inOrder<Order>(value);
        }
    };

    /// Throws a Trap unless there is a word at `address`.
    Window windowOn(Address address) const {
        require(address, 4);
        const Region& region = m_regions[address >> 28U];
        return {region.start, region.size, m_bytes.get() + region.offset};
    }

    bool read(Address address, std::span<std::uint8_t> bytes) override;

    /// Logged as the host's.
    bool write(Address address, std::span<const std::uint8_t> bytes) override;
    [[nodiscard]] bool write(Address address, std::span<const std::uint8_t> bytes, Writer writer);

    /// Where `size` bytes at `address` lie in bytes(); nothing unless all of them are memory.
    std::optional<std::uint32_t> offsetOf(Address address, std::size_t size) const {
        const Region& region = m_regions[address >> 28U];
        const std::uint32_t into = address - region.start;
        return into + size <= region.size ? std::optional(region.offset + into) : std::nullopt;
    }

    /// Changes made through this are not logged: it is for loading a program, and for undoing and redoing.
    std::span<std::uint8_t> bytes() { return {m_bytes.get(), m_size}; }

    /// Oldest first. Whoever runs the guest empties it between calls.
    std::vector<Write>& log() { return m_log; }

    /// Takes back every store in the log, and empties it.
    void undoLog();

private:
    struct Free {
        void operator()(std::uint8_t* bytes) const { std::free(bytes); }
    };

    template <std::endian Order, class T>
    static T inOrder(T value) {
        static_assert(std::is_unsigned_v<T> && sizeof(T) <= 8);
        if constexpr (Order == std::endian::native || sizeof(T) == 1)
            return value;
        else if constexpr (sizeof(T) == 2)
            return __builtin_bswap16(value);
        else if constexpr (sizeof(T) == 4)
            return __builtin_bswap32(value);
        else
            return __builtin_bswap64(value);
    }

    std::uint32_t require(Address address, std::size_t size) const {
        // This avoids offsetOf(), whose optional GCC keeps on the stack, which slows every load and store.
        const Region& region = m_regions[address >> 28U];
        const std::uint32_t into = address - region.start;
        if (into + size > region.size) [[unlikely]]
            throw Trap{Trap::Cause::UnmappedAddress, address};
        return region.offset + into;
    }

    /// Inlined so that `size` is a constant, and each copy a single move.
    [[gnu::always_inline]] void put(std::uint32_t offset, const void* bytes, std::uint32_t size,
                                    Writer writer) {
        Write& entry = m_log.emplace_back();
        entry.offset = offset;
        entry.size = size;
        entry.writer = writer;
        std::memcpy(entry.before.data(), m_bytes.get() + offset, size);
        std::memcpy(entry.after.data(), bytes, size);
        std::memcpy(m_bytes.get() + offset, bytes, size);
    }

    std::array<Region, 16> m_regions{};
    std::size_t m_size = 0;
    std::unique_ptr<std::uint8_t, Free> m_bytes;
    std::vector<Write> m_log;
};

} // namespace camscope::guest
