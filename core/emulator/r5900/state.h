#pragma once

#include "core/emulator/mips/core_state.h"
#include "core/emulator/r5900/float_units.h"

namespace camscope::guest::r5900 {

/// What Cpu::registers() holds. `r` has the low halves of the registers, which are all that most
/// instructions touch.
struct State : mips::CoreState<std::uint64_t, 2> {
    std::uint32_t funnelShift = 0; ///< SA, in bytes.
    std::array<std::uint64_t, 32> upper{};
    Fpu fpu;
    Vu0 vu0;
    std::uint32_t spare = 0; ///< Explicit padding.

    Quad quad(unsigned number) const { return {r[number], upper[number]}; }

    void setQuad(unsigned number, const Quad& value) {
        if (number == 0)
            return;
        r[number] = value[0];
        upper[number] = value[1];
    }
};

} // namespace camscope::guest::r5900
