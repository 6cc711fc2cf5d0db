#pragma once

#include "core/emulator/mips/instruction.h"

#include <optional>

namespace camscope::guest::mips {

/// How an instruction is written. In `operands` a comma separates them, and each letter stands for a field:
///
///     d s t  rd, rs, rt             D S T  the FPU's fd, fs, ft
///     h      the shift              i u    the immediate, signed and in hex
///     m      offset(rs)             b j    a branch's and a jump's target
///     c k    rd and rt as a coprocessor's register        n  rt as a number
///     V W    rd and rt as VU0's vectors                   I  rd as its control register
struct Mnemonic {
    std::string_view name;
    std::string_view operands;
};

/// For all but the commands of the GTE and VU0.
std::optional<Mnemonic> findMnemonic(Console console, Instruction op);

} // namespace camscope::guest::mips
