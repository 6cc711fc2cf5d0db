#pragma once

#include "core/emulator/mips/instruction.h"
#include "core/emulator/mips/integer.h"
#include "core/emulator/r5900/quad.h"

namespace camscope::guest::r5900 {

using Multipliers = std::array<mips::HiLo<std::uint64_t>, 2>;

struct MultimediaOperands {
    Quad d; ///< As it was before.
    Quad s;
    Quad t;
    unsigned shift;       ///< The instruction's own, in bits.
    unsigned funnelShift; ///< The SA register's, in bytes.
    Multipliers& hiLo;
};

/// An instruction on all 128 bits of its registers.
struct MultimediaInstruction {
    std::string_view name;
    std::string_view operands; ///< In the disassembler's notation.
    Quad (*execute)(const MultimediaOperands&);

    bool writesRd() const { return operands.starts_with('d'); }
};

/// For a word with Opcode::Mmi. Null if it is unknown, or one of the scalar multiplier's.
const MultimediaInstruction* findMultimedia(mips::Instruction op);

} // namespace camscope::guest::r5900
