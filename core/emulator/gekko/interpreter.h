#pragma once

#include "core/emulator/cpu.h"
#include "core/emulator/gekko/registers.h"

namespace camscope::guest::gekko {

/// Runs from the registers' PC, on the terms of Cpu::run().
void interpret(Registers& registers, Memory& memory, CallStack& calls, const Exits& exits,
               std::uint64_t& budget);

} // namespace camscope::guest::gekko
