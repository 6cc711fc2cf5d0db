#pragma once

#include "core/emulator/gekko/arithmetic.h"
#include "core/emulator/gekko/instruction.h"
#include "core/emulator/gekko/registers.h"

namespace camscope::guest::gekko {

/// Executes the float and paired-single instructions that do not touch memory. While it lives, the host
/// rounds as the guest does.
class FloatUnit {
public:
    explicit FloatUnit(Registers& registers) : m_registers(registers), m_rounding(registers.fpscr) {}

    /// Traps if `op` is not one of them.
    void execute(Op op, Instruction i);

private:
    void executeScalar(Op op, Instruction i);
    void executePaired(Op op, Instruction i);

    double first(std::uint32_t number) const { return asDouble(m_registers.slot0[number]); }
    double second(std::uint32_t number) const { return asDouble(widened(m_registers.slot1[number])); }
    Operands firsts(Instruction i) const { return {first(i.a()), first(i.b()), first(i.c())}; }
    Operands seconds(Instruction i) const { return {second(i.a()), second(i.b()), second(i.c())}; }

    void setSlots(Instruction i, std::uint64_t slot0, std::uint32_t slot1);
    void setSingles(Instruction i, std::uint32_t slot0, std::uint32_t slot1);
    void setSingle(Instruction i, std::uint32_t both) { setSingles(i, both, both); }
    void scaleBoth(Instruction i, Arithmetic kind, double factor);
    void setFpscr(std::uint64_t value, std::uint64_t mask);

    Registers& m_registers;
    HostRounding m_rounding;
};

} // namespace camscope::guest::gekko
