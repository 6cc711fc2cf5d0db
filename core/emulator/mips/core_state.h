#pragma once

#include "core/emulator/mips/integer.h"

namespace camscope::guest::mips {

/// How an instruction changes the flow of control.
struct Flow {
    enum class Kind : std::uint32_t { // NOLINT(performance-enum-size): saved registers have no padding.
        Onward,
        Jump,     ///< To `target`, after the delay slot.
        SkipSlot, ///< A "likely" branch that was not taken.
    };

    Kind kind = Kind::Onward;
    Address target = 0;

    static constexpr Flow jump(Address to) { return {Kind::Jump, to}; }
    constexpr bool jumps() const { return kind == Kind::Jump; }
};

/// The registers that both CPUs have.
template <class Register, std::size_t Multipliers>
struct CoreState {
    std::array<Register, 32> r{};
    std::array<HiLo<Register>, Multipliers> hiLo{};
    Flow pending; ///< The previous instruction's flow, if this one is its delay slot.
    Address pc = 0;
};

} // namespace camscope::guest::mips
