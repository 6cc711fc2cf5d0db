#include "core/live/transports/transport.h"

#include "core/emulator/memory.h"

#include <algorithm>
#include <charconv>
#include <thread>

namespace camscope::live {
namespace {

constexpr std::uint32_t mib = 1U << 20U;

bool holds(const guest::Region& region, Address address, std::size_t size) {
    return Address{address - region.start} + size <= region.size;
}

/// A PlayStation's 2 MiB repeat four times, and games keep their stack in the last copy.
bool isPs1Ram(Address address, std::size_t size) {
    return std::ranges::any_of(std::array<Address, 3>{0, 0x80000000, 0xA0000000}, [&](Address start) {
        return holds({start, 8 * mib}, address, size);
    });
}

} // namespace

void rest(Duration duration, const std::stop_token& stop) {
    constexpr Duration nap = std::chrono::milliseconds(20);
    for (const auto end = Clock::now() + duration; !stop.stop_requested();) {
        const Duration left = end - Clock::now();
        if (left <= Duration::zero())
            return;
        std::this_thread::sleep_for(std::min(left, nap));
    }
    throw Stopped();
}

std::optional<std::uint32_t> ramOffset(Console console, Address address, std::size_t size) {
    if (console == Console::Ps1) {
        const std::uint32_t offset = address % (2 * mib);
        return isPs1Ram(address, size) && offset + size <= 2 * std::size_t{mib} ? std::optional(offset)
                                                                                : std::nullopt;
    }
    for (const guest::Region& region : guest::regionsOf(console)) {
        if (region.offset == 0 && holds(region, address, size))
            return address - region.start;
    }
    return std::nullopt;
}

bool isMemory(Console console, Address address, std::size_t size) {
    const auto holdsThem = [&](const guest::Region& region) { return holds(region, address, size); };
    if (console != Console::GameCube && holdsThem({0xBFC00000, mib / 2}))
        return true;
    return (console == Console::Ps1 && isPs1Ram(address, size)) ||
           std::ranges::any_of(guest::regionsOf(console), holdsThem);
}

} // namespace camscope::live
