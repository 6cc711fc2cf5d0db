#pragma once

#include "core/emulator/mips/instruction.h"

namespace camscope::guest::r3000 {

/// The geometry coprocessor. Registers are numbered from 0 to 31, and behave as a program sees them.
class Gte {
public:
    std::uint32_t data(unsigned number) const;
    void setData(unsigned number, std::uint32_t value);

    std::uint32_t control(unsigned number) const;
    void setControl(unsigned number, std::uint32_t value);

    /// Throws a Trap if it is none of the 22 commands.
    void execute(mips::Instruction op);

private:
    class Command;

    std::array<std::uint32_t, 32> m_data{};
    std::array<std::uint32_t, 32> m_control{};
};

} // namespace camscope::guest::r3000
