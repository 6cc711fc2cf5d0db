#pragma once

#include "camscope/emulator/cpu.h"
#include "camscope/emulator/gekko/registers.h"

namespace camscope::guest::gekko {

/// Runs from the registers' PC, on the terms of Cpu::run().
void interpret(Registers& registers, Memory& memory, const Exits& exits, std::uint64_t& budget);

} // namespace camscope::guest::gekko
