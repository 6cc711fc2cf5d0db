#pragma once

#include "core/emulator/mips/core_state.h"
#include "core/emulator/r3000/gte.h"

namespace camscope::guest::r3000 {

/// A value on its way to a register: the next instruction still reads the old one. r0 stands for none.
struct DelayedLoad {
    std::uint32_t number = 0;
    std::uint32_t value = 0;
};

/// What Cpu::registers() holds.
struct State : mips::CoreState<std::uint32_t, 1> {
    DelayedLoad load;
    Gte gte;
};

} // namespace camscope::guest::r3000
