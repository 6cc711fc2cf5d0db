#pragma once

#include "core/emulator/cpu.h"
#include "core/math/ps2_float_mode.h"

#include <string>

namespace camscope::guest {

/// `memory` must outlive the CPU. Only the PS2's has a float mode.
std::unique_ptr<Cpu> makeCpu(Console console, Memory& memory, FloatMode floatMode = FloatMode::Truncate);

/// The instruction `word`, which lies at `address`, in assembly language.
std::string disassemble(Console console, std::uint32_t word, Address address);

struct ListedInstruction {
    Address address = 0;
    std::uint32_t word = 0;
    std::string text;
};

/// The instruction at `address`, with `before` and `after` others around it. What is not memory is left out.
std::vector<ListedInstruction> listingAround(Console console, AddressSpace& memory, Address address,
                                             int before, int after);

} // namespace camscope::guest
