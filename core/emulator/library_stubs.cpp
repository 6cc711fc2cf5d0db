#include "core/base/text.h"
#include "core/emulator/machine.h"

#include <fmt/format.h>

#include <algorithm>

namespace camscope::guest {
namespace {

constexpr std::uint32_t unlimited = 0xFFFFFFFF;

std::uint8_t byteAt(StubCall& call, Address address) {
    return call.read(address, 1).front();
}

std::uint32_t lengthOf(StubCall& call, Address text, std::uint32_t most = unlimited) {
    std::uint32_t length = 0;
    while (length < most && byteAt(call, text + length) != 0)
        ++length;
    return length;
}

void fill(StubCall& call, Address to, std::uint32_t value, std::uint32_t size) {
    // Before the size is trusted with an allocation.
    if (size != 0 && !call.memory().offsetOf(to, size))
        throw Trap{Trap::Cause::UnmappedAddress, to};
    call.write(to, std::vector(size, static_cast<std::uint8_t>(value)));
}

/// The difference between the first bytes that differ, of at most `size`.
CallResult compare(StubCall& call, std::uint32_t size, bool endsAtZero) {
    for (std::uint32_t i = 0; i < size; ++i) {
        const std::uint32_t a = byteAt(call, call.integer(0) + i);
        const std::uint32_t b = byteAt(call, call.integer(1) + i);
        if (a != b || (endsAtZero && a == 0))
            return {a - b};
    }
    return {};
}

CallResult moveMemory(StubCall& call) {
    call.write(call.integer(0), call.read(call.integer(1), call.integer(2)));
    return {call.integer(0)};
}

CallResult moveMemorySourceFirst(StubCall& call) {
    call.write(call.integer(1), call.read(call.integer(0), call.integer(2)));
    return {};
}

CallResult setMemory(StubCall& call) {
    fill(call, call.integer(0), call.integer(1), call.integer(2));
    return {call.integer(0)};
}

CallResult zeroMemory(StubCall& call) {
    fill(call, call.integer(0), 0, call.integer(1));
    return {call.integer(0)};
}

CallResult copyString(StubCall& call) {
    call.write(call.integer(0), call.read(call.integer(1), lengthOf(call, call.integer(1)) + 1));
    return {call.integer(0)};
}

CallResult copyStringPadded(StubCall& call) {
    const std::uint32_t length = lengthOf(call, call.integer(1), call.integer(2));
    call.write(call.integer(0), call.read(call.integer(1), length));
    fill(call, call.integer(0) + length, 0, call.integer(2) - length);
    return {call.integer(0)};
}

struct Routine {
    std::string_view name;
    CallResult (*run)(StubCall&);
};

constexpr std::array<Routine, 11> routines{{
    {"bcopy", moveMemorySourceFirst},
    {"bzero", zeroMemory},
    {"memcmp", [](StubCall& call) { return compare(call, call.integer(2), false); }},
    {"memcpy", moveMemory},
    {"memmove", moveMemory},
    {"memset", setMemory},
    {"strcmp", [](StubCall& call) { return compare(call, unlimited, true); }},
    {"strcpy", copyString},
    {"strlen", [](StubCall& call) { return CallResult{lengthOf(call, call.integer(0))}; }},
    {"strncmp", [](StubCall& call) { return compare(call, call.integer(2), true); }},
    {"strncpy", copyStringPadded},
}};

/// In the kernel's part of RAM.
constexpr Address biosSeed = 0x80009010;

CallResult seedBios(StubCall& call, std::uint32_t seed) {
    std::array<std::uint8_t, 4> bytes{};
    for (std::size_t i = 0; i < bytes.size(); ++i)
        bytes[i] = static_cast<std::uint8_t>(seed >> (8 * i));
    call.write(biosSeed, bytes);
    return {};
}

CallResult biosRandom(StubCall& call) {
    const auto seed =
        call.memory().load<std::uint32_t, std::endian::little>(biosSeed) * 0x41C64E6DU + 0x3039U;
    seedBios(call, seed);
    return {(seed >> 16U) & 0x7FFFU};
}

/// The BIOS does nothing for a null destination, or a size that is not positive.
bool biosAccepts(const StubCall& call, int sizeArgument) {
    return call.integer(0) != 0 && static_cast<std::int32_t>(call.integer(sizeArgument)) > 0;
}

} // namespace

std::vector<std::string_view> libraryStubNames() {
    std::vector<std::string_view> names(routines.size());
    std::ranges::transform(routines, names.begin(), &Routine::name);
    return names;
}

Stub libraryStub(std::string_view name) {
    for (const Routine& routine : routines) {
        if (routine.name == name)
            return routine.run;
    }
    throw Error(fmt::format("there is no ready-made stub {}; the nearest is {}", inQuotes(name),
                            nearestName(name, libraryStubNames())));
}

CallResult ps1BiosCall(StubCall& call) {
    switch (call.integerRegister(ps1BiosNumberRegister)) {
    case 0x28:
        return biosAccepts(call, 1) ? zeroMemory(call) : CallResult{};
    case 0x2A:
        return biosAccepts(call, 2) ? moveMemory(call) : CallResult{call.integer(0)};
    case 0x2B:
        return biosAccepts(call, 2) ? setMemory(call) : CallResult{};
    case 0x2F:
        return biosRandom(call);
    case 0x30:
        return seedBios(call, call.integer(0));
    default:
        throw Trap{Trap::Cause::SystemCall};
    }
}

} // namespace camscope::guest
