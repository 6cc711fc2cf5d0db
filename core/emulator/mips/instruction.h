#pragma once

#include "core/console/console.h"

namespace camscope::guest::mips {

/// Bits 26 to 31. The R3000A has those of MIPS I.
// clang-format off
enum class Opcode : std::uint8_t {
    Special = 0x00, RegImm  = 0x01, J       = 0x02, Jal     = 0x03,
    Beq     = 0x04, Bne     = 0x05, Blez    = 0x06, Bgtz    = 0x07,
    Addi    = 0x08, Addiu   = 0x09, Slti    = 0x0A, Sltiu   = 0x0B,
    Andi    = 0x0C, Ori     = 0x0D, Xori    = 0x0E, Lui     = 0x0F,
    Cop0    = 0x10, Cop1    = 0x11, Cop2    = 0x12,
    Beql    = 0x14, Bnel    = 0x15, Blezl   = 0x16, Bgtzl   = 0x17,
    Daddi   = 0x18, Daddiu  = 0x19, Ldl     = 0x1A, Ldr     = 0x1B,
    Mmi     = 0x1C, Lq      = 0x1E, Sq      = 0x1F,
    Lb      = 0x20, Lh      = 0x21, Lwl     = 0x22, Lw      = 0x23,
    Lbu     = 0x24, Lhu     = 0x25, Lwr     = 0x26, Lwu     = 0x27,
    Sb      = 0x28, Sh      = 0x29, Swl     = 0x2A, Sw      = 0x2B,
    Sdl     = 0x2C, Sdr     = 0x2D, Swr     = 0x2E, Cache   = 0x2F,
    Lwc1    = 0x31, Lwc2    = 0x32, Pref    = 0x33,
    Lqc2    = 0x36, Ld      = 0x37,
    Swc1    = 0x39, Swc2    = 0x3A,
    Sqc2    = 0x3E, Sd      = 0x3F,
};

/// Bits 0 to 5, under Opcode::Special.
enum class Special : std::uint8_t {
    Sll     = 0x00, Srl     = 0x02, Sra     = 0x03,
    Sllv    = 0x04, Srlv    = 0x06, Srav    = 0x07,
    Jr      = 0x08, Jalr    = 0x09, Movz    = 0x0A, Movn    = 0x0B,
    Syscall = 0x0C, Break   = 0x0D, Sync    = 0x0F,
    Mfhi    = 0x10, Mthi    = 0x11, Mflo    = 0x12, Mtlo    = 0x13,
    Dsllv   = 0x14, Dsrlv   = 0x16, Dsrav   = 0x17,
    Mult    = 0x18, Multu   = 0x19, Div     = 0x1A, Divu    = 0x1B,
    Add     = 0x20, Addu    = 0x21, Sub     = 0x22, Subu    = 0x23,
    And     = 0x24, Or      = 0x25, Xor     = 0x26, Nor     = 0x27,
    Mfsa    = 0x28, Mtsa    = 0x29, Slt     = 0x2A, Sltu    = 0x2B,
    Dadd    = 0x2C, Daddu   = 0x2D, Dsub    = 0x2E, Dsubu   = 0x2F,
    Tge     = 0x30, Tgeu    = 0x31, Tlt     = 0x32, Tltu    = 0x33,
    Teq     = 0x34, Tne     = 0x36,
    Dsll    = 0x38, Dsrl    = 0x3A, Dsra    = 0x3B,
    Dsll32  = 0x3C, Dsrl32  = 0x3E, Dsra32  = 0x3F,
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
constexpr unsigned callee = 25; ///< Position-independent code finds its data from its own address.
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
