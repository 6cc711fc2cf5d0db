#pragma once

#include "core/emulator/trap.h"

#include <concepts>

/// Integer arithmetic as both PlayStations do it. Registers are unsigned, so that everything wraps.
namespace camscope::guest::mips {

[[noreturn, gnu::cold, gnu::noinline]] inline void stop(Trap::Cause cause, Address address = 0) {
    throw Trap{cause, address};
}

[[noreturn]] inline void stopAtUnknown() {
    stop(Trap::Cause::UnknownInstruction);
}

template <std::unsigned_integral T>
constexpr auto asSigned(T value) {
    return static_cast<std::make_signed_t<T>>(value);
}

template <std::unsigned_integral Wide, std::integral T>
constexpr Wide signExtended(T value) {
    return static_cast<Wide>(static_cast<std::make_signed_t<T>>(value));
}

constexpr std::uint32_t lowWord(std::uint64_t value) {
    return static_cast<std::uint32_t>(value);
}

template <std::unsigned_integral T>
T addOrTrap(T a, T b) {
    std::make_signed_t<T> sum = 0;
    if (__builtin_add_overflow(asSigned(a), asSigned(b), &sum))
        stop(Trap::Cause::Overflow);
    return static_cast<T>(sum);
}

template <std::unsigned_integral T>
T subtractOrTrap(T a, T b) {
    std::make_signed_t<T> difference = 0;
    if (__builtin_sub_overflow(asSigned(a), asSigned(b), &difference))
        stop(Trap::Cause::Overflow);
    return static_cast<T>(difference);
}

/// The low words of `a` and `b`, read as `Word`, whose signedness is the instruction's.
template <std::integral Word>
constexpr std::uint64_t product(std::uint64_t a, std::uint64_t b) {
    return static_cast<std::uint64_t>(static_cast<Word>(a)) *
           static_cast<std::uint64_t>(static_cast<Word>(b));
}

/// Likewise, with the remainder in the upper word. No division traps.
template <std::integral Word>
constexpr std::uint64_t division(std::uint64_t a, std::uint64_t b) {
    const std::int64_t dividend = static_cast<Word>(a);
    const std::int64_t divisor = static_cast<Word>(b);
    const std::int64_t quotient = divisor != 0 ? dividend / divisor : dividend < 0 ? 1 : -1;
    return std::uint64_t{lowWord(dividend - quotient * divisor)} << 32U | lowWord(quotient);
}

/// Where products and divisions go: a word in each register.
template <class Register>
struct HiLo {
    Register lo = 0;
    Register hi = 0;

    constexpr std::uint64_t joined() const { return std::uint64_t{lowWord(hi)} << 32U | lowWord(lo); }

    constexpr void split(std::uint64_t value) {
        lo = signExtended<Register>(lowWord(value));
        hi = signExtended<Register>(lowWord(value >> 32U));
    }
};

} // namespace camscope::guest::mips
