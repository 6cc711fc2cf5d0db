#pragma once

#include "core/emulator/memory.h"
#include "core/emulator/mips/instruction.h"
#include "core/emulator/r5900/quad.h"
#include "core/math/ps2_arithmetic.h"

namespace camscope::guest::r5900 {

/// Coprocessor 1. Of its status it keeps only the result of the last comparison.
struct Fpu {
    std::array<ps2::Float, 32> f{};
    ps2::Float accumulator;
    std::uint32_t condition = 0; ///< 0 or 1.

    /// These throw a Trap for an unknown register or instruction.
    std::uint32_t control(unsigned number) const;
    void setControl(unsigned number, std::uint32_t value);
    void execute(mips::Instruction op, ps2::Arithmetic arithmetic);
};

using Vector = Lanes<ps2::Float>;

/// Coprocessor 2: the first vector unit, as the CPU drives it one instruction at a time. Results, Q among
/// them, are ready at once.
struct Vu0 {
    std::array<Vector, 32> vf{Vector{{{}, {}, {}, ps2::Float::ofHost(1)}}};
    Vector accumulator{};
    std::array<std::uint16_t, 16> vi{};
    ps2::Float i;
    ps2::Float q;
    std::uint32_t clipFlags = 0;

    /// vf0 and vi0 are constants.
    void setVector(unsigned number, const Vector& value);
    void setInteger(unsigned number, std::uint32_t value);

    /// These throw a Trap for an unknown register or instruction. That includes the status and MAC flags,
    /// which are not emulated.
    std::uint32_t control(unsigned number) const;
    void setControl(unsigned number, std::uint32_t value);
    void execute(mips::Instruction op, ps2::Arithmetic arithmetic, Memory& memory, Writer writer);
};

/// A quadword access ignores the low four bits of its address.
Quad loadQuad(const Memory& memory, Address address);
void storeQuad(Memory& memory, Address address, const Quad& value, Writer writer);

} // namespace camscope::guest::r5900
