#include "core/emulator/gekko/float_unit.h"

#include "core/emulator/trap.h"

namespace camscope::guest::gekko {
namespace {

constexpr std::uint64_t doubleSign = std::uint64_t{1} << 63U;
constexpr std::uint32_t singleSign = 1U << 31U;

Arithmetic arithmeticOf(Instruction i) {
    return static_cast<Arithmetic>(i.bits(1, 5));
}

Condition compared(double a, double b) {
    if (a < b)
        return Less;
    if (a > b)
        return Greater;
    return a == b ? Equal : Unordered;
}

/// Four bits for each of the eight in `fields`.
std::uint64_t maskOfFields(std::uint32_t fields) {
    std::uint64_t mask = 0;
    for (std::uint32_t n = 0; n < 8; ++n)
        mask |= std::uint64_t{(fields >> n) & 1U} * 0xFU << (4 * n);
    return mask;
}

} // namespace

void FloatUnit::execute(Op op, Instruction i) {
    Registers& r = m_registers;
    switch (op) {
    case Op::CompareSlot0:
        r.cr[i.crD()] = compared(first(i.a()), first(i.b()));
        return;
    case Op::CompareSlot1:
        r.cr[i.crD()] = compared(second(i.a()), second(i.b()));
        return;
    case Op::Mcrfs:
        r.cr[i.crD()] = (r.fpscr >> (28 - 4 * i.crS())) & 0xFU;
        return;
    default:
        break;
    }
    if (i.opcode() == 4)
        executePaired(op, i);
    else
        executeScalar(op, i);
    if (i.records())
        r.cr[1] = (r.fpscr >> 28U) & 0xFU;
}

void FloatUnit::executeScalar(Op op, Instruction i) {
    std::uint64_t& d = m_registers.slot0[i.d()];
    const std::uint64_t b = m_registers.slot0[i.b()];
    switch (op) {
    case Op::Double:
        d = bitsOf(inDouble(arithmeticOf(i), firsts(i)));
        break;
    case Op::Single:
        setSingle(i, inSingle(arithmeticOf(i), firsts(i)));
        break;
    case Op::Fres:
        setSingle(i, reciprocalEstimate(asDouble(b)));
        break;
    case Op::Frsqrte:
        d = bitsOf(reciprocalRootEstimate(asDouble(b)));
        break;
    case Op::Fsel:
        d = first(i.a()) >= 0 ? m_registers.slot0[i.c()] : b;
        break;
    case Op::Frsp:
        setSingle(i, roundedToSingle(asDouble(b)));
        break;
    case Op::Fctiw:
        d = convertedToInteger(asDouble(b), false);
        break;
    case Op::Fctiwz:
        d = convertedToInteger(asDouble(b), true);
        break;
    case Op::Fmr:
        d = b;
        break;
    case Op::Fneg:
        d = b ^ doubleSign;
        break;
    case Op::Fabs:
        d = b & ~doubleSign;
        break;
    case Op::Fnabs:
        d = b | doubleSign;
        break;

    case Op::Mffs:
        d = 0xFFF8000000000000 | m_registers.fpscr;
        break;
    case Op::Mtfsb0:
        setFpscr(0, singleSign >> i.d());
        break;
    case Op::Mtfsb1:
        setFpscr(0xFFFFFFFF, singleSign >> i.d());
        break;
    case Op::Mtfsf:
        setFpscr(b, maskOfFields(i.bits(17, 8)));
        break;
    case Op::Mtfsfi:
        setFpscr(std::uint64_t{i.bits(12, 4)} * 0x11111111, 0xF0000000U >> (4 * i.crD()));
        break;
    default:
        throw Trap{Trap::Cause::UnknownInstruction};
    }
}

void FloatUnit::executePaired(Op op, Instruction i) {
    const Registers& r = m_registers;
    const std::uint64_t b0 = r.slot0[i.b()];
    const std::uint32_t b1 = r.slot1[i.b()];
    const auto crossSum = [&] { return inSingle(Arithmetic::Add, {first(i.a()), second(i.b())}); };
    switch (op) {
    case Op::Paired:
        setSingles(i, inSingle(arithmeticOf(i), firsts(i)), inSingle(arithmeticOf(i), seconds(i)));
        break;
    case Op::PsSum0:
        setSingles(i, crossSum(), r.slot1[i.c()]);
        break;
    case Op::PsSum1:
        setSingles(i, roundedToSingle(first(i.c())), crossSum());
        break;
    case Op::PsMuls0:
        scaleBoth(i, Arithmetic::Multiply, first(i.c()));
        break;
    case Op::PsMuls1:
        scaleBoth(i, Arithmetic::Multiply, second(i.c()));
        break;
    case Op::PsMadds0:
        scaleBoth(i, Arithmetic::MultiplyAdd, first(i.c()));
        break;
    case Op::PsMadds1:
        scaleBoth(i, Arithmetic::MultiplyAdd, second(i.c()));
        break;
    case Op::PsSel:
        setSlots(i, first(i.a()) >= 0 ? r.slot0[i.c()] : b0, second(i.a()) >= 0 ? r.slot1[i.c()] : b1);
        break;
    case Op::PsRes:
        setSingles(i, reciprocalEstimate(first(i.b())), reciprocalEstimate(second(i.b())));
        break;
    case Op::PsRsqrte:
        setSingles(i, roundedToSingle(reciprocalRootEstimate(first(i.b()))),
                   roundedToSingle(reciprocalRootEstimate(second(i.b()))));
        break;
    case Op::PsMr:
        setSlots(i, b0, b1);
        break;
    case Op::PsNeg:
        setSlots(i, b0 ^ doubleSign, b1 ^ singleSign);
        break;
    case Op::PsAbs:
        setSlots(i, b0 & ~doubleSign, b1 & ~singleSign);
        break;
    case Op::PsNabs:
        setSlots(i, b0 | doubleSign, b1 | singleSign);
        break;
    case Op::PsMerge00:
        setSlots(i, r.slot0[i.a()], cutToSingle(b0));
        break;
    case Op::PsMerge01:
        setSlots(i, r.slot0[i.a()], b1);
        break;
    case Op::PsMerge10:
        setSingles(i, r.slot1[i.a()], cutToSingle(b0));
        break;
    case Op::PsMerge11:
        setSingles(i, r.slot1[i.a()], b1);
        break;
    default:
        throw Trap{Trap::Cause::UnknownInstruction};
    }
}

void FloatUnit::setSlots(Instruction i, std::uint64_t slot0, std::uint32_t slot1) {
    m_registers.slot0[i.d()] = slot0;
    m_registers.slot1[i.d()] = slot1;
}

void FloatUnit::setSingles(Instruction i, std::uint32_t slot0, std::uint32_t slot1) {
    setSlots(i, widened(slot0), slot1);
}

void FloatUnit::scaleBoth(Instruction i, Arithmetic kind, double factor) {
    setSingles(i, inSingle(kind, {first(i.a()), first(i.b()), factor}),
               inSingle(kind, {second(i.a()), second(i.b()), factor}));
}

void FloatUnit::setFpscr(std::uint64_t value, std::uint64_t mask) {
    m_registers.fpscr = (m_registers.fpscr & ~mask) | (value & mask);
    m_rounding.follow(m_registers.fpscr);
}

} // namespace camscope::guest::gekko
