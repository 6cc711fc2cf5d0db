#pragma once

#include "camscope/formats/profile/console.h"

namespace camscope::guest::mips {

/// Bits 26 to 31. The R3000A has those of MIPS I.
// clang-format off
enum class Opcode : std::uint8_t {
    Special = 0x00, RegImm, J, Jal, Beq, Bne, Blez, Bgtz,
    Addi    = 0x08, Addiu, Slti, Sltiu, Andi, Ori, Xori, Lui,
    Cop0    = 0x10, Cop1, Cop2,
    Beql    = 0x14, Bnel, Blezl, Bgtzl,
    Daddi   = 0x18, Daddiu, Ldl, Ldr, Mmi,
    Lq      = 0x1E, Sq,
    Lb      = 0x20, Lh, Lwl, Lw, Lbu, Lhu, Lwr, Lwu,
    Sb      = 0x28, Sh, Swl, Sw, Sdl, Sdr, Swr, Cache,
    Lwc1    = 0x31, Lwc2, Pref,
    Lqc2    = 0x36, Ld,
    Swc1    = 0x39, Swc2,
    Sqc2    = 0x3E, Sd,
};

/// Bits 0 to 5, under Opcode::Special.
enum class Special : std::uint8_t {
    Sll    = 0x00,
    Srl    = 0x02, Sra, Sllv,
    Srlv   = 0x06, Srav,
    Jr     = 0x08, Jalr, Movz, Movn, Syscall, Break,
    Sync   = 0x0F,
    Mfhi   = 0x10, Mthi, Mflo, Mtlo, Dsllv,
    Dsrlv  = 0x16, Dsrav,
    Mult   = 0x18, Multu, Div, Divu,
    Add    = 0x20, Addu, Sub, Subu, And, Or, Xor, Nor,
    Mfsa   = 0x28, Mtsa, Slt, Sltu, Dadd, Daddu, Dsub, Dsubu,
    Tge    = 0x30, Tgeu, Tlt, Tltu, Teq,
    Tne    = 0x36,
    Dsll   = 0x38,
    Dsrl   = 0x3A, Dsra, Dsll32,
    Dsrl32 = 0x3E, Dsra32,
};
// clang-format on

/// Bits 21 to 25, under a coprocessor's opcode.
enum class Transfer : std::uint8_t {
    From = 0,
    QuadFrom = 1,
    ControlFrom = 2,
    To = 4,
    QuadTo = 5,
    ControlTo = 6,
    Branch = 8,
};

/// The registers that the calling conventions give a use.
namespace reg {
constexpr unsigned result = 2;
constexpr unsigned firstArgument = 4;
constexpr unsigned smallData = 28;
constexpr unsigned stack = 29;
constexpr unsigned link = 31;
} // namespace reg

struct Instruction {
    std::uint32_t word = 0;

    constexpr unsigned bits(unsigned lowest, unsigned count) const {
        return word >> lowest & ((1U << count) - 1);
    }
    constexpr bool bit(unsigned number) const { return bits(number, 1) != 0; }

    constexpr Opcode opcode() const { return static_cast<Opcode>(bits(26, 6)); }
    constexpr unsigned rs() const { return bits(21, 5); }
    constexpr unsigned rt() const { return bits(16, 5); }
    constexpr unsigned rd() const { return bits(11, 5); }
    constexpr unsigned shift() const { return bits(6, 5); }
    constexpr unsigned function() const { return bits(0, 6); }
    constexpr Special special() const { return static_cast<Special>(function()); }
    constexpr std::uint16_t immediate() const { return static_cast<std::uint16_t>(word); }
    constexpr std::int32_t offset() const { return static_cast<std::int16_t>(word); }

    /// A coprocessor's instruction is a command of its own, or else a transfer.
    constexpr bool isCommand() const { return bit(25); }
    constexpr Transfer transfer() const { return static_cast<Transfer>(rs()); }
    constexpr unsigned ft() const { return rt(); }
    constexpr unsigned fs() const { return rd(); }
    constexpr unsigned fd() const { return shift(); }

    /// Both count from the address of the delay slot.
    constexpr Address branchTarget(Address slot) const { return slot + static_cast<Address>(offset() * 4); }
    constexpr Address jumpTarget(Address slot) const { return (slot & 0xF0000000) | bits(0, 26) << 2U; }
};

} // namespace camscope::guest::mips
