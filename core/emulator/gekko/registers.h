#pragma once

#include "core/console/console.h"

namespace camscope::guest::gekko {

/// The bits of a field of the condition register.
enum Condition : std::uint8_t { SummaryOverflow = 1, Unordered = 1, Equal = 2, Greater = 4, Less = 8 };

/// Floats are kept as their bits, so that moving one never changes it.
struct Registers {
    static constexpr std::uint32_t summaryOverflowBit = 1U << 31U; ///< These three are XER's.
    static constexpr std::uint32_t overflowBit = 1U << 30U;
    static constexpr std::uint32_t carryBit = 1U << 29U;

    std::array<std::uint32_t, 32> r{};
    std::array<std::uint64_t, 32> slot0{}; ///< Doubles.
    std::array<std::uint32_t, 32> slot1{}; ///< Singles.
    std::array<std::uint8_t, 8> cr{};      ///< Four bits each.
    std::array<std::uint32_t, 8> gqr{};
    Address pc = 0;
    std::uint32_t lr = 0;
    std::uint32_t ctr = 0;
    std::uint32_t xer = 0;
    std::uint64_t fpscr = 0; ///< Only its rounding mode acts, and no operation sets its status bits.

    std::uint32_t wholeCr() const {
        std::uint32_t whole = 0;
        for (const std::uint8_t field : cr)
            whole = whole << 4U | field;
        return whole;
    }

    /// Bit 7 of `fields` selects field 0.
    void setCr(std::uint32_t whole, std::uint32_t fields = 0xFF) {
        for (std::uint32_t n = 0; n < 8; ++n) {
            if ((fields & (0x80U >> n)) != 0)
                cr[n] = (whole >> (28 - 4 * n)) & 0xFU;
        }
    }
};

} // namespace camscope::guest::gekko
