#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace camscope {

/// One cell of a log, read without knowing its column.
struct Cell {
    enum class Kind : std::uint8_t {
        Gap,   ///< Empty, or a word for "no value".
        Whole, ///< However it is spelled: 5, 5.0, 5e0.
        Real,
        Hex, ///< Up to 32 bits, which may be an integer's or a float's.
        Text,
    };

    std::string_view text;
    double number = 0;
    float real = 0; ///< The float that is nearest to the text.
    Kind kind = Kind::Gap;
    char mark = 0;          ///< Its decimal point or comma, if it has one.
    bool mayGroup = false;  ///< The mark could as well part thousands, as in 1,234.
    bool isRounded = false; ///< `real` lacks digits that the text has.

    bool isNumber() const { return kind != Kind::Gap && kind != Kind::Text; }
};

Cell parseCell(std::string_view text);

/// Appends the digits at `at` to `number`, and moves past them. It takes up to eight at once, since a
/// loop over them ends where the processor cannot foresee.
[[gnu::always_inline]] inline std::size_t scanDigits(const char*& at, const char* end,
                                                     std::uint64_t& number) {
    static constexpr std::array<std::uint64_t, 9> scales{1,       10,        100,        1'000,      10'000,
                                                         100'000, 1'000'000, 10'000'000, 100'000'000};
    const char* const first = at;
    if (std::endian::native == std::endian::little && end - at >= 8) {
        std::uint64_t lanes = 0;
        std::memcpy(&lanes, at, sizeof lanes);
        lanes ^= 0x3030'3030'3030'3030U;
        const std::uint64_t above9 = ((lanes + 0x7676'7676'7676'7676U) | lanes) & 0x8080'8080'8080'8080U;
        const unsigned count = static_cast<unsigned>(std::countr_zero(above9)) / 8;
        if (count == 0)
            return 0;
        // Drops what follows the digits, then joins them in twos, fours and eights.
        lanes <<= 64 - 8 * count;
        lanes = (lanes * 10 + (lanes >> 8U)) & 0x00FF'00FF'00FF'00FFU;
        lanes = (lanes * 100 + (lanes >> 16U)) & 0x0000'FFFF'0000'FFFFU;
        number = number * scales[count] + ((lanes * 10'000 + (lanes >> 32U)) & 0xFFFF'FFFFU);
        at += count;
        if (count < 8)
            return count;
    }
    for (; at != end && static_cast<unsigned char>(*at - '0') < 10; ++at)
        number = number * 10 + static_cast<unsigned char>(*at - '0');
    return static_cast<std::size_t>(at - first);
}

/// Reads a short decimal from `at`, and returns where it ends; null if parseCell() has to decide.
/// Nearly every cell of a long log goes through here.
[[gnu::always_inline]] inline const char* scanDecimal(const char* at, const char* end, char otherMark,
                                                      Cell& cell) {
    static constexpr std::array<double, 16> powersOfTen{1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                        1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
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
    if (wholeDigits == 0 || wholeDigits + decimals >= powersOfTen.size())
        return nullptr;

    // Both terms are exact, so the quotient is the nearest double. Rounding that again gives the nearest
    // float unless it lies just half-way between two.
    const double size = static_cast<double>(static_cast<std::int64_t>(digits)) / powersOfTen[decimals];
    const auto bits = std::bit_cast<std::uint64_t>(size);
    if ((bits & 0x1FFF'FFFFU) == 0x1000'0000U)
        return nullptr;

    const auto number = std::bit_cast<double>(bits | (static_cast<std::uint64_t>(isNegative) << 63U));
    const bool isWhole =
        static_cast<double>(static_cast<std::int64_t>(size)) == size && (digits != 0 || !isNegative);
    cell.text = {start, static_cast<std::size_t>(at - start)};
    cell.number = number;
    cell.real = static_cast<float>(number);
    cell.kind = isWhole ? Cell::Kind::Whole : Cell::Kind::Real;
    cell.mark = mark;
    cell.mayGroup = decimals == 3 && wholeDigits <= 3 && hasWholePart;
    cell.isRounded = std::abs(cell.real - number) * powersOfTen[decimals] > 0.75;
    return at;
}

} // namespace camscope
