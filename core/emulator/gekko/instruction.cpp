#include "core/emulator/gekko/instruction.h"

namespace camscope::guest::gekko {
namespace {

constexpr Encoding primary(std::uint32_t opcode) {
    return {opcode};
}

constexpr Encoding rotating(std::uint32_t opcode) {
    return {opcode, 0, 0, true};
}

constexpr Encoding extended(std::uint32_t opcode, std::uint32_t extension) {
    return {opcode, extension, 0x3FF};
}

constexpr Encoding recording(std::uint32_t opcode, std::uint32_t extension) {
    return {opcode, extension, 0x3FF, true};
}

constexpr Encoding overflowing(std::uint32_t extension) {
    return {31, extension, 0x1FF, true, true};
}

constexpr Encoding threeFloats(std::uint32_t opcode, std::uint32_t extension) {
    return {opcode, extension, 0x1F, true};
}

constexpr Encoding quantised(std::uint32_t extension) {
    return {4, extension, 0x3F};
}

constexpr auto definitions = std::to_array<Definition>({
    // Arithmetic.
    {Op::Addi, "addi", primary(14), "DOI"},
    {Op::Addis, "addis", primary(15), "DOI"},
    {Op::Addic, "addic", primary(12), "DAI"},
    {Op::AddicRecord, "addic.", primary(13), "DAI"},
    {Op::Subfic, "subfic", primary(8), "DAI"},
    {Op::Mulli, "mulli", primary(7), "DAI"},
    {Op::Add, "add", overflowing(266), "DAB"},
    {Op::Addc, "addc", overflowing(10), "DAB"},
    {Op::Adde, "adde", overflowing(138), "DAB"},
    {Op::Addme, "addme", overflowing(234), "DA"},
    {Op::Addze, "addze", overflowing(202), "DA"},
    {Op::Subf, "subf", overflowing(40), "DAB"},
    {Op::Subfc, "subfc", overflowing(8), "DAB"},
    {Op::Subfe, "subfe", overflowing(136), "DAB"},
    {Op::Subfme, "subfme", overflowing(232), "DA"},
    {Op::Subfze, "subfze", overflowing(200), "DA"},
    {Op::Neg, "neg", overflowing(104), "DA"},
    {Op::Mullw, "mullw", overflowing(235), "DAB"},
    {Op::Mulhw, "mulhw", recording(31, 75), "DAB"},
    {Op::Mulhwu, "mulhwu", recording(31, 11), "DAB"},
    {Op::Divw, "divw", overflowing(491), "DAB"},
    {Op::Divwu, "divwu", overflowing(459), "DAB"},
    {Op::Cmpi, "cmpwi", primary(11), "kAI"},
    {Op::Cmpli, "cmplwi", primary(10), "kAU"},
    {Op::Cmp, "cmpw", extended(31, 0), "kAB"},
    {Op::Cmpl, "cmplw", extended(31, 32), "kAB"},
    // Logic, shifts and rotations.
    {Op::Andi, "andi.", primary(28), "ADU"},
    {Op::Andis, "andis.", primary(29), "ADU"},
    {Op::Ori, "ori", primary(24), "ADU"},
    {Op::Oris, "oris", primary(25), "ADU"},
    {Op::Xori, "xori", primary(26), "ADU"},
    {Op::Xoris, "xoris", primary(27), "ADU"},
    {Op::And, "and", recording(31, 28), "ADB"},
    {Op::Andc, "andc", recording(31, 60), "ADB"},
    {Op::Or, "or", recording(31, 444), "ADB"},
    {Op::Orc, "orc", recording(31, 412), "ADB"},
    {Op::Xor, "xor", recording(31, 316), "ADB"},
    {Op::Nand, "nand", recording(31, 476), "ADB"},
    {Op::Nor, "nor", recording(31, 124), "ADB"},
    {Op::Eqv, "eqv", recording(31, 284), "ADB"},
    {Op::Extsb, "extsb", recording(31, 954), "AD"},
    {Op::Extsh, "extsh", recording(31, 922), "AD"},
    {Op::Cntlzw, "cntlzw", recording(31, 26), "AD"},
    {Op::Slw, "slw", recording(31, 24), "ADB"},
    {Op::Srw, "srw", recording(31, 536), "ADB"},
    {Op::Sraw, "sraw", recording(31, 792), "ADB"},
    {Op::Srawi, "srawi", recording(31, 824), "AD3"},
    {Op::Rlwimi, "rlwimi", rotating(20), "AD345"},
    {Op::Rlwinm, "rlwinm", rotating(21), "AD345"},
    {Op::Rlwnm, "rlwnm", rotating(23), "ADB45"},
    // Branches and traps.
    {Op::B, "b", primary(18), ""},
    {Op::Bc, "bc", primary(16), ""},
    {Op::Bclr, "bclr", extended(19, 16), ""},
    {Op::Bcctr, "bcctr", extended(19, 528), ""},
    {Op::Sc, "sc", primary(17), ""},
    {Op::Twi, "twi", primary(3), "1AI"},
    {Op::Tw, "tw", extended(31, 4), "1AB"},
    // The condition register and special registers.
    {Op::CrLogic, "crand", extended(19, 257), "xyz"},
    {Op::CrLogic, "crandc", extended(19, 129), "xyz"},
    {Op::CrLogic, "creqv", extended(19, 289), "xyz"},
    {Op::CrLogic, "crnand", extended(19, 225), "xyz"},
    {Op::CrLogic, "crnor", extended(19, 33), "xyz"},
    {Op::CrLogic, "cror", extended(19, 449), "xyz"},
    {Op::CrLogic, "crorc", extended(19, 417), "xyz"},
    {Op::CrLogic, "crxor", extended(19, 193), "xyz"},
    {Op::Mcrf, "mcrf", extended(19, 0), "KL"},
    {Op::Mcrxr, "mcrxr", extended(31, 512), "K"},
    {Op::Mfcr, "mfcr", extended(31, 19), "D"},
    {Op::Mtcrf, "mtcrf", extended(31, 144), "FD"},
    {Op::Mfspr, "mfspr", extended(31, 339), "DS"},
    {Op::Mtspr, "mtspr", extended(31, 467), "SD"},
    // Loads and stores.
    {Op::Lwz, "lwz", primary(32), "DM"},
    {Op::Lwz, "lwzu", primary(33), "DM"},
    {Op::Lwz, "lwzx", extended(31, 23), "DOB"},
    {Op::Lwz, "lwzux", extended(31, 55), "DAB"},
    {Op::Lbz, "lbz", primary(34), "DM"},
    {Op::Lbz, "lbzu", primary(35), "DM"},
    {Op::Lbz, "lbzx", extended(31, 87), "DOB"},
    {Op::Lbz, "lbzux", extended(31, 119), "DAB"},
    {Op::Stw, "stw", primary(36), "DM"},
    {Op::Stw, "stwu", primary(37), "DM"},
    {Op::Stw, "stwx", extended(31, 151), "DOB"},
    {Op::Stw, "stwux", extended(31, 183), "DAB"},
    {Op::Stb, "stb", primary(38), "DM"},
    {Op::Stb, "stbu", primary(39), "DM"},
    {Op::Stb, "stbx", extended(31, 215), "DOB"},
    {Op::Stb, "stbux", extended(31, 247), "DAB"},
    {Op::Lhz, "lhz", primary(40), "DM"},
    {Op::Lhz, "lhzu", primary(41), "DM"},
    {Op::Lhz, "lhzx", extended(31, 279), "DOB"},
    {Op::Lhz, "lhzux", extended(31, 311), "DAB"},
    {Op::Lha, "lha", primary(42), "DM"},
    {Op::Lha, "lhau", primary(43), "DM"},
    {Op::Lha, "lhax", extended(31, 343), "DOB"},
    {Op::Lha, "lhaux", extended(31, 375), "DAB"},
    {Op::Sth, "sth", primary(44), "DM"},
    {Op::Sth, "sthu", primary(45), "DM"},
    {Op::Sth, "sthx", extended(31, 407), "DOB"},
    {Op::Sth, "sthux", extended(31, 439), "DAB"},
    {Op::Lfs, "lfs", primary(48), "dM"},
    {Op::Lfs, "lfsu", primary(49), "dM"},
    {Op::Lfs, "lfsx", extended(31, 535), "dOB"},
    {Op::Lfs, "lfsux", extended(31, 567), "dAB"},
    {Op::Lfd, "lfd", primary(50), "dM"},
    {Op::Lfd, "lfdu", primary(51), "dM"},
    {Op::Lfd, "lfdx", extended(31, 599), "dOB"},
    {Op::Lfd, "lfdux", extended(31, 631), "dAB"},
    {Op::Stfs, "stfs", primary(52), "dM"},
    {Op::Stfs, "stfsu", primary(53), "dM"},
    {Op::Stfs, "stfsx", extended(31, 663), "dOB"},
    {Op::Stfs, "stfsux", extended(31, 695), "dAB"},
    {Op::Stfd, "stfd", primary(54), "dM"},
    {Op::Stfd, "stfdu", primary(55), "dM"},
    {Op::Stfd, "stfdx", extended(31, 727), "dOB"},
    {Op::Stfd, "stfdux", extended(31, 759), "dAB"},
    {Op::Lhbrx, "lhbrx", extended(31, 790), "DOB"},
    {Op::Lwbrx, "lwbrx", extended(31, 534), "DOB"},
    {Op::Sthbrx, "sthbrx", extended(31, 918), "DOB"},
    {Op::Stwbrx, "stwbrx", extended(31, 662), "DOB"},
    {Op::Lwz, "lwarx", extended(31, 20), "DOB"},
    {Op::Stwcx, "stwcx.", extended(31, 150), "DOB"},
    {Op::Stfiwx, "stfiwx", extended(31, 983), "dOB"},
    {Op::Lmw, "lmw", primary(46), "DM"},
    {Op::Stmw, "stmw", primary(47), "DM"},
    {Op::Lswi, "lswi", extended(31, 597), "DON"},
    {Op::Lswx, "lswx", extended(31, 533), "DOB"},
    {Op::Stswi, "stswi", extended(31, 725), "DON"},
    {Op::Stswx, "stswx", extended(31, 661), "DOB"},
    {Op::PsqL, "psq_l", primary(56), "dQ"},
    {Op::PsqL, "psq_lu", primary(57), "dQ"},
    {Op::PsqL, "psq_lx", quantised(6), "dABq"},
    {Op::PsqL, "psq_lux", quantised(38), "dABq"},
    {Op::PsqSt, "psq_st", primary(60), "dQ"},
    {Op::PsqSt, "psq_stu", primary(61), "dQ"},
    {Op::PsqSt, "psq_stx", quantised(7), "dABq"},
    {Op::PsqSt, "psq_stux", quantised(39), "dABq"},
    {Op::Dcbz, "dcbz", extended(31, 1014), "OB"},
    // Hints to caches and queues that we do not have.
    {Op::Hint, "dcbf", extended(31, 86), "OB"},
    {Op::Hint, "dcbi", extended(31, 470), "OB"},
    {Op::Hint, "dcbst", extended(31, 54), "OB"},
    {Op::Hint, "dcbt", extended(31, 278), "OB"},
    {Op::Hint, "dcbtst", extended(31, 246), "OB"},
    {Op::Hint, "icbi", extended(31, 982), "OB"},
    {Op::Hint, "eieio", extended(31, 854), ""},
    {Op::Hint, "sync", extended(31, 598), ""},
    {Op::Hint, "isync", extended(19, 150), ""},
    // Floats.
    {Op::Double, "fdiv", threeFloats(63, 18), "dab"},
    {Op::Single, "fdivs", threeFloats(59, 18), "dab"},
    {Op::Paired, "ps_div", threeFloats(4, 18), "dab"},
    {Op::Double, "fsub", threeFloats(63, 20), "dab"},
    {Op::Single, "fsubs", threeFloats(59, 20), "dab"},
    {Op::Paired, "ps_sub", threeFloats(4, 20), "dab"},
    {Op::Double, "fadd", threeFloats(63, 21), "dab"},
    {Op::Single, "fadds", threeFloats(59, 21), "dab"},
    {Op::Paired, "ps_add", threeFloats(4, 21), "dab"},
    {Op::Double, "fmul", threeFloats(63, 25), "dac"},
    {Op::Single, "fmuls", threeFloats(59, 25), "dac"},
    {Op::Paired, "ps_mul", threeFloats(4, 25), "dac"},
    {Op::Double, "fmsub", threeFloats(63, 28), "dacb"},
    {Op::Single, "fmsubs", threeFloats(59, 28), "dacb"},
    {Op::Paired, "ps_msub", threeFloats(4, 28), "dacb"},
    {Op::Double, "fmadd", threeFloats(63, 29), "dacb"},
    {Op::Single, "fmadds", threeFloats(59, 29), "dacb"},
    {Op::Paired, "ps_madd", threeFloats(4, 29), "dacb"},
    {Op::Double, "fnmsub", threeFloats(63, 30), "dacb"},
    {Op::Single, "fnmsubs", threeFloats(59, 30), "dacb"},
    {Op::Paired, "ps_nmsub", threeFloats(4, 30), "dacb"},
    {Op::Double, "fnmadd", threeFloats(63, 31), "dacb"},
    {Op::Single, "fnmadds", threeFloats(59, 31), "dacb"},
    {Op::Paired, "ps_nmadd", threeFloats(4, 31), "dacb"},
    {Op::Fres, "fres", threeFloats(59, 24), "db"},
    {Op::Frsqrte, "frsqrte", threeFloats(63, 26), "db"},
    {Op::Fsel, "fsel", threeFloats(63, 23), "dacb"},
    {Op::Frsp, "frsp", recording(63, 12), "db"},
    {Op::Fctiw, "fctiw", recording(63, 14), "db"},
    {Op::Fctiwz, "fctiwz", recording(63, 15), "db"},
    {Op::Fmr, "fmr", recording(63, 72), "db"},
    {Op::Fneg, "fneg", recording(63, 40), "db"},
    {Op::Fabs, "fabs", recording(63, 264), "db"},
    {Op::Fnabs, "fnabs", recording(63, 136), "db"},
    {Op::CompareSlot0, "fcmpu", extended(63, 0), "Kab"},
    {Op::CompareSlot0, "fcmpo", extended(63, 32), "Kab"},
    {Op::Mffs, "mffs", recording(63, 583), "d"},
    {Op::Mcrfs, "mcrfs", extended(63, 64), "KL"},
    {Op::Mtfsb0, "mtfsb0", recording(63, 70), "1"},
    {Op::Mtfsb1, "mtfsb1", recording(63, 38), "1"},
    {Op::Mtfsf, "mtfsf", recording(63, 711), "Gb"},
    {Op::Mtfsfi, "mtfsfi", recording(63, 134), "67"},
    // The rest of the paired singles.
    {Op::PsSum0, "ps_sum0", threeFloats(4, 10), "dacb"},
    {Op::PsSum1, "ps_sum1", threeFloats(4, 11), "dacb"},
    {Op::PsMuls0, "ps_muls0", threeFloats(4, 12), "dac"},
    {Op::PsMuls1, "ps_muls1", threeFloats(4, 13), "dac"},
    {Op::PsMadds0, "ps_madds0", threeFloats(4, 14), "dacb"},
    {Op::PsMadds1, "ps_madds1", threeFloats(4, 15), "dacb"},
    {Op::PsSel, "ps_sel", threeFloats(4, 23), "dacb"},
    {Op::PsRes, "ps_res", threeFloats(4, 24), "db"},
    {Op::PsRsqrte, "ps_rsqrte", threeFloats(4, 26), "db"},
    {Op::PsMr, "ps_mr", recording(4, 72), "db"},
    {Op::PsNeg, "ps_neg", recording(4, 40), "db"},
    {Op::PsAbs, "ps_abs", recording(4, 264), "db"},
    {Op::PsNabs, "ps_nabs", recording(4, 136), "db"},
    {Op::PsMerge00, "ps_merge00", recording(4, 528), "dab"},
    {Op::PsMerge01, "ps_merge01", recording(4, 560), "dab"},
    {Op::PsMerge10, "ps_merge10", recording(4, 592), "dab"},
    {Op::PsMerge11, "ps_merge11", recording(4, 624), "dab"},
    {Op::CompareSlot0, "ps_cmpu0", extended(4, 0), "Kab"},
    {Op::CompareSlot0, "ps_cmpo0", extended(4, 32), "Kab"},
    {Op::CompareSlot1, "ps_cmpu1", extended(4, 64), "Kab"},
    {Op::CompareSlot1, "ps_cmpo1", extended(4, 96), "Kab"},
    // Named so that a stop can say what it met, but not emulated.
    {Op::Unknown, "mfmsr", extended(31, 83), "D"},
    {Op::Unknown, "mtmsr", extended(31, 146), "D"},
    {Op::Unknown, "mftb", extended(31, 371), "D"},
    {Op::Unknown, "mfsr", extended(31, 595), "D2"},
    {Op::Unknown, "mtsr", extended(31, 210), "2D"},
    {Op::Unknown, "rfi", extended(19, 50), ""},
    {Op::Unknown, "tlbie", extended(31, 306), "B"},
    {Op::Unknown, "dcbz_l", extended(4, 1014), "AB"},
});

} // namespace

std::span<const Definition> allDefinitions() {
    return definitions;
}

const Definition* definitionOf(Instruction instruction) {
    for (const Definition& definition : definitions) {
        const Encoding& encoding = definition.encoding;
        if (instruction.opcode() == encoding.opcode &&
            (instruction.bits(1, 10) & encoding.mask) == encoding.extension)
            return &definition;
    }
    return nullptr;
}

Decoder::Decoder() {
    for (const Definition& definition : definitions) {
        const Encoding& encoding = definition.encoding;
        auto& ops = m_ops[encoding.opcode];
        for (std::size_t extension = encoding.extension; extension < ops.size();
             extension += encoding.mask + 1)
            ops[extension] = definition.op;
    }
}

const Decoder& Decoder::instance() {
    static const Decoder decoder;
    return decoder;
}

} // namespace camscope::guest::gekko
