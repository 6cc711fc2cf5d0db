#pragma once

#include "core/formats/log/cells/cell.h"

#include <array>
#include <charconv>
#include <cstring>

/// Nearly every cell of a long log is a plain decimal. Reading those here, and all others in parseCell(), is
/// what keeps loading as quick as a bare loop over std::from_chars.
namespace camscope {

/// 64 bits hold any number of this many digits.
constexpr std::size_t maxShortDigits = 19;

inline constexpr auto powersOfTen = [] {
    std::array<double, maxShortDigits + 1> powers{1};
    for (std::size_t i = 1; i < powers.size(); ++i)
        powers[i] = powers[i - 1] * 10;
    return powers;
}();

/// Appends the digits at `at` to `number`, and moves past them. It takes up to eight at once, since a
/// loop over them ends where the processor cannot foresee.
[[gnu::always_inline]] inline std::size_t scanDigits(const char*& at, const char* end,
                                                     std::uint64_t& number) {
    static constexpr std::array<std::uint64_t, 9> scales{1,       10,        100,        1'000,      10'000,
                                                         100'000, 1'000'000, 10'000'000, 100'000'000};
    const char* const first = at;
    while (std::endian::native == std::endian::little && end - at >= 8) {
        std::uint64_t lanes = 0;
        std::memcpy(&lanes, at, sizeof lanes);
        lanes ^= 0x3030'3030'3030'3030U;
        const std::uint64_t above9 = ((lanes + 0x7676'7676'7676'7676U) | lanes) & 0x8080'8080'8080'8080U;
        const unsigned count = static_cast<unsigned>(std::countr_zero(above9)) / 8;
        if (count == 0)
            return static_cast<std::size_t>(at - first);
        // Drops what follows the digits, then joins them in twos, fours and eights.
        lanes <<= 64 - 8 * count;
        lanes = (lanes * 10 + (lanes >> 8U)) & 0x00FF'00FF'00FF'00FFU;
        lanes = (lanes * 100 + (lanes >> 16U)) & 0x0000'FFFF'0000'FFFFU;
        number = number * scales[count] + ((lanes * 10'000 + (lanes >> 32U)) & 0xFFFF'FFFFU);
        at += count;
        if (count < 8)
            return static_cast<std::size_t>(at - first);
    }
    for (; at != end && static_cast<unsigned char>(*at - '0') < 10; ++at)
        number = number * 10 + static_cast<unsigned char>(*at - '0');
    return static_cast<std::size_t>(at - first);
}

/// The double nearest to `digits` / 10^`decimals`, for more digits than a double holds. Neither is 0.
/// False if the quotient is too near to half-way between two doubles to tell.
[[gnu::always_inline]] inline bool divideLongDecimal(std::uint64_t digits, std::size_t decimals,
                                                     double& quotient) {
    struct Reciprocal {
        std::uint64_t scaled = 0; ///< 2^(64 + shift) / 10^decimals, rounded down. Its top bit is set.
        unsigned shift = 0;
    };
    static constexpr auto reciprocals = [] {
        std::array<Reciprocal, maxShortDigits + 1> table{};
        std::uint64_t power = 1;
        for (std::size_t i = 1; i < table.size(); ++i) {
            power *= 10;
            const unsigned shift = 63U - static_cast<unsigned>(std::countl_zero(power));
            table[i] = {static_cast<std::uint64_t>((__uint128_t{1} << (64 + shift)) / power), shift};
        }
        return table;
    }();
    const auto [scaled, shift] = reciprocals[decimals];
    const auto zeros = static_cast<unsigned>(std::countl_zero(digits));
    // The true product lies from `low` up to `low + 2`.
    const auto low = static_cast<std::int64_t>((__uint128_t{digits << zeros} * scaled) >> 65U);
    const auto rounded = static_cast<double>(low);
    quotient = std::bit_cast<double>(std::bit_cast<std::uint64_t>(rounded) -
                                     (std::uint64_t{shift + zeros - 1} << 52U));
    return low < INT64_MAX - 2 && rounded == static_cast<double>(low + 2);
}

/// Reads a plain decimal from `at`, and returns where it ends; null if parseCell() has to decide.
[[gnu::always_inline]] inline const char* scanDecimal(const char* at, const char* end, char otherMark,
                                                      Cell& cell) {
    constexpr std::size_t digitsOfDouble = 15;
    const char* const start = at;
    const bool isNegative = at != end && *at == '-';
    at += isNegative ? 1 : 0;
    std::uint64_t digits = 0;
    const std::size_t wholeDigits = scanDigits(at, end, digits);
    const bool hasWholePart = digits != 0;
    std::size_t decimals = 0;
    char mark = 0;
    if (at != end && (*at == '.' || *at == otherMark)) {
        mark = *at++;
        decimals = scanDigits(at, end, digits);
    }
    const std::size_t count = wholeDigits + decimals;
    if (wholeDigits == 0 || count - (hasWholePart ? 0 : 1) > maxShortDigits)
        return nullptr;

    double size = 0;
    if (count <= digitsOfDouble) {
        // Both terms are exact, so the quotient is the nearest double.
        size = static_cast<double>(static_cast<std::int64_t>(digits)) / powersOfTen[decimals];
    } else if (digits == 0 || decimals == 0 || !divideLongDecimal(digits, decimals, size)) {
        return nullptr;
    }

    const bool isInteger = mark == 0 && (digits != 0 || !isNegative);
    cell.text = {start, static_cast<std::size_t>(at - start)};
    cell.number = std::bit_cast<double>(std::bit_cast<std::uint64_t>(size) |
                                        (static_cast<std::uint64_t>(isNegative) << 63U));
    cell.bits = isNegative ? 0 - digits : digits;
    cell.kind = isInteger ? Cell::Kind::Integer : Cell::Kind::Real;
    cell.notation = isInteger
                        ? Notation::Integer
                        : static_cast<Notation>(static_cast<std::size_t>(Notation::NoDecimals) + decimals);
    cell.mark = mark;
    cell.mayGroup = decimals == 3 && wholeDigits <= 3 && hasWholePart;
    cell.escapes = Cell::Escapes::None;
    return at;
}

} // namespace camscope
