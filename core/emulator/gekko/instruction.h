#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

namespace camscope::guest::gekko {

/// What an instruction does. Those that differ only in a field that the interpreter reads anyway share one:
/// the four addressing forms of a load or store, the CR's logic, and the arithmetic of each precision.
// clang-format off
enum class Op : std::uint8_t {
    Unknown,
    Addi, Addis, Addic, AddicRecord, Subfic, Mulli, Add, Addc, Adde, Addme, Addze, Subf, Subfc, Subfe,
    Subfme, Subfze, Neg, Mullw, Mulhw, Mulhwu, Divw, Divwu, Cmpi, Cmpli, Cmp, Cmpl,
    Andi, Andis, Ori, Oris, Xori, Xoris, And, Andc, Or, Orc, Xor, Nand, Nor, Eqv, Extsb, Extsh, Cntlzw, Slw,
    Srw, Sraw, Srawi, Rlwimi, Rlwinm, Rlwnm,
    B, Bc, Bclr, Bcctr, Sc, Twi, Tw,
    CrLogic, Mcrf, Mcrxr, Mfcr, Mtcrf, Mfspr, Mtspr,
    Lwz, Lbz, Stw, Stb, Lhz, Lha, Sth, Lfs, Lfd, Stfs, Stfd, Lhbrx, Lwbrx, Sthbrx, Stwbrx, Stwcx, Stfiwx,
    Lmw, Stmw, Lswi, Lswx, Stswi, Stswx, PsqL, PsqSt, Dcbz,
    Hint,
    Double, Single, Paired, Fres, Frsqrte, Fsel, Frsp, Fctiw, Fctiwz, Fmr, Fneg, Fabs, Fnabs, CompareSlot0,
    Mffs, Mcrfs, Mtfsb0, Mtfsb1, Mtfsf, Mtfsfi,
    PsSum0, PsSum1, PsMuls0, PsMuls1, PsMadds0, PsMadds1, PsSel, PsRes, PsRsqrte, PsMr, PsNeg, PsAbs,
    PsNabs, PsMerge00, PsMerge01, PsMerge10, PsMerge11, CompareSlot1,
};
// clang-format on

/// An instruction word's fields. Bit 0 is the least significant, unlike in IBM's manuals.
struct Instruction {
    std::uint32_t word = 0;

    constexpr std::uint32_t bits(unsigned lowest, unsigned count) const {
        return (word >> lowest) & ((1U << count) - 1);
    }
    constexpr bool bit(unsigned place) const { return bits(place, 1) != 0; }

    /// The lowest `count` bits, with their sign extended.
    constexpr std::uint32_t signedBits(unsigned count) const {
        return static_cast<std::int32_t>(word << (32 - count)) >> (32 - count);
    }

    constexpr std::uint32_t opcode() const { return word >> 26U; }
    constexpr std::uint32_t d() const { return bits(21, 5); } ///< Also a store's or logic's source, rS.
    constexpr std::uint32_t a() const { return bits(16, 5); }
    constexpr std::uint32_t b() const { return bits(11, 5); }
    constexpr std::uint32_t c() const { return bits(6, 5); }
    constexpr std::uint32_t crD() const { return bits(23, 3); }
    constexpr std::uint32_t crS() const { return bits(18, 3); }
    constexpr std::uint32_t immediate() const { return signedBits(16); }
    constexpr std::uint32_t unsignedImmediate() const { return bits(0, 16); }
    constexpr std::uint32_t maskBegin() const { return bits(6, 5); }
    constexpr std::uint32_t maskEnd() const { return bits(1, 5); }
    constexpr std::uint32_t specialRegister() const { return b() << 5U | a(); }
    constexpr bool records() const { return bit(0); }
    constexpr bool notesOverflow() const { return bit(10); }

    constexpr bool links() const { return bit(0); }
    constexpr bool isAbsolute() const { return bit(1); }
    constexpr bool testsCondition() const { return !bit(25); }
    constexpr bool wantsConditionSet() const { return bit(24); }
    constexpr bool counts() const { return !bit(23); }
    constexpr bool wantsCountZero() const { return bit(22); }

    /// Where a branch at `pc` goes, if its displacement has `width` bits.
    constexpr std::uint32_t target(std::uint32_t pc, unsigned width) const {
        return (isAbsolute() ? 0 : pc) + (signedBits(width) & ~3U);
    }
};

enum SpecialRegister : std::uint16_t { Xer = 1, Lr = 8, Ctr = 9, FirstGqr = 912 };

/// The bit pattern of an instruction. Fields that it does not use are ignored.
struct Encoding {
    std::uint32_t opcode = 0;
    std::uint32_t extension = 0; ///< What bits 1 to 10 hold, where `mask` has a bit.
    std::uint32_t mask = 0;
    bool mayRecord = false;
    bool mayNoteOverflow = false;
};

struct Definition {
    Op op{};
    std::string_view name;
    Encoding encoding;
    std::string_view operands; ///< A letter each, which the disassembler explains.
};

std::span<const Definition> allDefinitions();

/// Null if there is none.
const Definition* definitionOf(Instruction instruction);

/// The definitions, laid out for the interpreter to find in one step.
class Decoder {
public:
    static const Decoder& instance();

    Op operator()(Instruction instruction) const {
        return m_ops[instruction.opcode()][instruction.bits(1, 10)];
    }

private:
    Decoder();

    std::array<std::array<Op, 1024>, 64> m_ops{};
};

} // namespace camscope::guest::gekko
