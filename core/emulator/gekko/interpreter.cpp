#include "core/emulator/gekko/interpreter.h"

#include "core/emulator/gekko/float_unit.h"
#include "core/emulator/gekko/load_store_unit.h"

#include <limits>
#include <utility>

namespace camscope::guest::gekko {
namespace {

constexpr std::uint32_t allOnes = 0xFFFFFFFF;

constexpr std::int32_t asSigned(std::uint32_t value) {
    return static_cast<std::int32_t>(value);
}

/// The ones from a rotation's first bit to its last, counted from the top. They may wrap round.
constexpr std::uint32_t maskOf(Instruction i) {
    const std::uint32_t fromBegin = allOnes >> i.maskBegin();
    const std::uint32_t toEnd = allOnes << (31 - i.maskEnd());
    return i.maskBegin() <= i.maskEnd() ? fromBegin & toEnd : fromBegin | toEnd;
}

constexpr std::uint32_t rotated(std::uint32_t value, std::uint32_t count) {
    return std::rotl(value, static_cast<int>(count % 32));
}

void trapIf(Instruction i, std::uint32_t a, std::uint32_t b) {
    if ((i.bit(25) && asSigned(a) < asSigned(b)) || (i.bit(24) && asSigned(a) > asSigned(b)) ||
        (i.bit(23) && a == b) || (i.bit(22) && a < b) || (i.bit(21) && a > b))
        throw Trap{Trap::Cause::Break};
}

/// The branch and integer units, which hand the other instructions on.
class Interpreter {
public:
    Interpreter(Registers& registers, Memory& memory, CallStack& calls)
        : m_registers(registers), m_memory(memory), m_calls(calls), m_loadStore(registers, memory, calls),
          m_floats(registers) {}

    void run(const Exits& exits, std::uint64_t& budget) {
        const Decoder& decode = Decoder::instance();
        Address pc = m_registers.pc;
        if (pc % 4 != 0)
            throw Trap{Trap::Cause::MisalignedAddress, pc};
        Memory::Window code;
        for (std::uint64_t left = budget; left > 0;) {
            if (!code.holds(pc)) [[unlikely]]
                code = m_memory.windowOn(pc);
            const Instruction i{code.word<std::endian::big>(pc)};
            budget = --left;
            const bool jumped = execute(decode(i), i, pc);
            pc += jumped ? 0 : 4;
            m_registers.pc = pc;
            if (jumped && exits.mayHold(pc))
                return;
        }
    }

private:
    /// True if it is a branch that is taken, which sets `pc`.
    [[gnu::always_inline]] bool execute(Op op, Instruction i, Address& pc) {
        Registers& r = m_registers;
        switch (op) {
        case Op::B:
            return branch(i, pc, true, i.target(pc, 26));
        case Op::Bc:
            return branch(i, pc, isTaken(i), i.target(pc, 16));
        case Op::Bclr:
            return branch(i, pc, isTaken(i), r.lr & ~3U);
        case Op::Bcctr:
            return branch(i, pc, conditionHolds(i), r.ctr & ~3U);
        case Op::Sc:
            throw Trap{Trap::Cause::SystemCall};
        case Op::Twi:
            trapIf(i, rA(i), i.immediate());
            break;
        case Op::Tw:
            trapIf(i, rA(i), rB(i));
            break;

        case Op::Addi:
            rD(i) = (i.a() == 0 ? 0 : rA(i)) + i.immediate();
            break;
        case Op::Addis:
            rD(i) = (i.a() == 0 ? 0 : rA(i)) + (i.immediate() << 16U);
            break;
        case Op::Addic:
            rD(i) = carrying(rA(i), i.immediate(), 0);
            break;
        case Op::AddicRecord:
            rD(i) = recorded(carrying(rA(i), i.immediate(), 0));
            break;
        case Op::Subfic:
            rD(i) = carrying(~rA(i), i.immediate(), 1);
            break;
        case Op::Mulli:
            rD(i) = rA(i) * i.immediate();
            break;
        case Op::Add:
            rD(i) = sum(i, rA(i), rB(i), 0);
            break;
        case Op::Addc:
            rD(i) = carryingSum(i, rA(i), rB(i), 0);
            break;
        case Op::Adde:
            rD(i) = carryingSum(i, rA(i), rB(i), carry());
            break;
        case Op::Addme:
            rD(i) = carryingSum(i, rA(i), allOnes, carry());
            break;
        case Op::Addze:
            rD(i) = carryingSum(i, rA(i), 0, carry());
            break;
        case Op::Subf:
            rD(i) = sum(i, ~rA(i), rB(i), 1);
            break;
        case Op::Subfc:
            rD(i) = carryingSum(i, ~rA(i), rB(i), 1);
            break;
        case Op::Subfe:
            rD(i) = carryingSum(i, ~rA(i), rB(i), carry());
            break;
        case Op::Subfme:
            rD(i) = carryingSum(i, ~rA(i), allOnes, carry());
            break;
        case Op::Subfze:
            rD(i) = carryingSum(i, ~rA(i), 0, carry());
            break;
        case Op::Neg:
            rD(i) = sum(i, ~rA(i), 0, 1);
            break;
        case Op::Mullw:
            rD(i) = narrowed(i, std::int64_t{asSigned(rA(i))} * asSigned(rB(i)));
            break;
        case Op::Mulhw:
            rD(i) = result(i, upperHalf(std::int64_t{asSigned(rA(i))} * asSigned(rB(i))));
            break;
        case Op::Mulhwu:
            rD(i) = result(i, upperHalf(std::uint64_t{rA(i)} * rB(i)));
            break;
        case Op::Divw:
            rD(i) = signedQuotient(i, asSigned(rA(i)), asSigned(rB(i)));
            break;
        case Op::Divwu:
            rD(i) = checkedResult(i, rB(i) == 0 ? 0 : rA(i) / rB(i), rB(i) == 0);
            break;
        case Op::Cmpi:
            compare(i.crD(), asSigned(rA(i)), asSigned(i.immediate()));
            break;
        case Op::Cmpli:
            compare(i.crD(), rA(i), i.unsignedImmediate());
            break;
        case Op::Cmp:
            compare(i.crD(), asSigned(rA(i)), asSigned(rB(i)));
            break;
        case Op::Cmpl:
            compare(i.crD(), rA(i), rB(i));
            break;

        case Op::Andi:
            rA(i) = recorded(rS(i) & i.unsignedImmediate());
            break;
        case Op::Andis:
            rA(i) = recorded(rS(i) & i.unsignedImmediate() << 16U);
            break;
        case Op::Ori:
            rA(i) = rS(i) | i.unsignedImmediate();
            break;
        case Op::Oris:
            rA(i) = rS(i) | i.unsignedImmediate() << 16U;
            break;
        case Op::Xori:
            rA(i) = rS(i) ^ i.unsignedImmediate();
            break;
        case Op::Xoris:
            rA(i) = rS(i) ^ i.unsignedImmediate() << 16U;
            break;
        case Op::And:
            rA(i) = result(i, rS(i) & rB(i));
            break;
        case Op::Andc:
            rA(i) = result(i, rS(i) & ~rB(i));
            break;
        case Op::Or:
            rA(i) = result(i, rS(i) | rB(i));
            break;
        case Op::Orc:
            rA(i) = result(i, rS(i) | ~rB(i));
            break;
        case Op::Xor:
            rA(i) = result(i, rS(i) ^ rB(i));
            break;
        case Op::Nand:
            rA(i) = result(i, ~(rS(i) & rB(i)));
            break;
        case Op::Nor:
            rA(i) = result(i, ~(rS(i) | rB(i)));
            break;
        case Op::Eqv:
            rA(i) = result(i, ~(rS(i) ^ rB(i)));
            break;
        case Op::Extsb:
            rA(i) = result(i, asSigned(rS(i) << 24U) >> 24);
            break;
        case Op::Extsh:
            rA(i) = result(i, asSigned(rS(i) << 16U) >> 16);
            break;
        case Op::Cntlzw:
            rA(i) = result(i, std::countl_zero(rS(i)));
            break;
        case Op::Slw:
            rA(i) = result(i, static_cast<std::uint32_t>(std::uint64_t{rS(i)} << (rB(i) % 64)));
            break;
        case Op::Srw:
            rA(i) = result(i, static_cast<std::uint32_t>(std::uint64_t{rS(i)} >> (rB(i) % 64)));
            break;
        case Op::Sraw:
            rA(i) = result(i, shiftedWithSign(rS(i), rB(i) % 64));
            break;
        case Op::Srawi:
            rA(i) = result(i, shiftedWithSign(rS(i), i.b()));
            break;
        case Op::Rlwimi:
            rA(i) = result(i, (rotated(rS(i), i.b()) & maskOf(i)) | (rA(i) & ~maskOf(i)));
            break;
        case Op::Rlwinm:
            rA(i) = result(i, rotated(rS(i), i.b()) & maskOf(i));
            break;
        case Op::Rlwnm:
            rA(i) = result(i, rotated(rS(i), rB(i)) & maskOf(i));
            break;

        case Op::CrLogic:
            combineConditions(i);
            break;
        case Op::Mcrf:
            r.cr[i.crD()] = r.cr[i.crS()];
            break;
        case Op::Mcrxr:
            r.cr[i.crD()] = static_cast<std::uint8_t>(r.xer >> 28U);
            r.xer &= 0x0FFFFFFFU;
            break;
        case Op::Mfcr:
            rD(i) = r.wholeCr();
            break;
        case Op::Mtcrf:
            r.setCr(rS(i), i.bits(12, 8));
            break;
        case Op::Mfspr:
            rD(i) = specialRegister(i);
            break;
        case Op::Mtspr:
            specialRegister(i) = rS(i);
            break;

        case Op::Lbz:
            m_loadStore.loadInteger<std::uint8_t>(i);
            break;
        case Op::Lhz:
            m_loadStore.loadInteger<std::uint16_t>(i);
            break;
        case Op::Lha:
            m_loadStore.loadInteger<std::int16_t>(i);
            break;
        case Op::Lwz:
            m_loadStore.loadInteger<std::uint32_t>(i);
            break;
        case Op::Lhbrx:
            m_loadStore.loadInteger<std::uint16_t, std::endian::little>(i);
            break;
        case Op::Lwbrx:
            m_loadStore.loadInteger<std::uint32_t, std::endian::little>(i);
            break;
        case Op::Stb:
            m_loadStore.storeInteger<std::uint8_t>(i);
            break;
        case Op::Sth:
            m_loadStore.storeInteger<std::uint16_t>(i);
            break;
        case Op::Stw:
            m_loadStore.storeInteger<std::uint32_t>(i);
            break;
        case Op::Sthbrx:
            m_loadStore.storeInteger<std::uint16_t, std::endian::little>(i);
            break;
        case Op::Stwbrx:
            m_loadStore.storeInteger<std::uint32_t, std::endian::little>(i);
            break;
        case Op::Stwcx: // Nothing else runs, so a reservation is never lost.
            m_loadStore.storeInteger<std::uint32_t>(i);
            recorded(0);
            break;
        case Op::Lfs:
            m_loadStore.loadSingle(i);
            break;
        case Op::Lfd:
            m_loadStore.loadDouble(i);
            break;
        case Op::Stfs:
            m_loadStore.storeFloatWord(i, cutToSingle(r.slot0[i.d()]));
            break;
        case Op::Stfiwx:
            m_loadStore.storeFloatWord(i, static_cast<std::uint32_t>(r.slot0[i.d()]));
            break;
        case Op::Stfd:
            m_loadStore.storeDouble(i);
            break;
        case Op::PsqL:
            m_loadStore.loadQuantised(i);
            break;
        case Op::PsqSt:
            m_loadStore.storeQuantised(i);
            break;
        case Op::Lmw:
            m_loadStore.loadMultiple(i);
            break;
        case Op::Stmw:
            m_loadStore.storeMultiple(i);
            break;
        case Op::Lswi:
            m_loadStore.loadString(i, false);
            break;
        case Op::Lswx:
            m_loadStore.loadString(i, true);
            break;
        case Op::Stswi:
            m_loadStore.storeString(i, false);
            break;
        case Op::Stswx:
            m_loadStore.storeString(i, true);
            break;
        case Op::Dcbz:
            m_loadStore.zeroCacheBlock(i);
            break;
        case Op::Hint:
            break;

        case Op::Unknown:
            throw Trap{Trap::Cause::UnknownInstruction};
        default:
            m_floats.execute(op, i);
        }
        return false;
    }

    std::uint32_t& rD(Instruction i) { return m_registers.r[i.d()]; }
    std::uint32_t& rA(Instruction i) { return m_registers.r[i.a()]; }
    std::uint32_t rB(Instruction i) const { return m_registers.r[i.b()]; }
    std::uint32_t rS(Instruction i) const { return m_registers.r[i.d()]; }

    bool conditionBit(std::uint32_t number) const {
        return (m_registers.cr[number / 4] & (8U >> number % 4)) != 0;
    }

    bool conditionHolds(Instruction i) const {
        return !i.testsCondition() || conditionBit(i.a()) == i.wantsConditionSet();
    }

    /// Also counts CTR down, if the branch does.
    bool isTaken(Instruction i) {
        return (!i.counts() || (--m_registers.ctr == 0) == i.wantsCountZero()) && conditionHolds(i);
    }

    bool branch(Instruction i, Address& pc, bool taken, Address target) {
        if (i.links())
            m_registers.lr = pc + 4;
        if (taken)
            m_calls.noteJump(target, std::exchange(pc, target) + 4, m_registers.lr, m_registers.r[1]);
        return taken;
    }

    /// Bits 6 to 9 of `crand`, `cror` and the rest are their truth tables.
    void combineConditions(Instruction i) {
        const bool value = i.bit(6 + (conditionBit(i.a()) ? 2 : 0) + (conditionBit(i.b()) ? 1 : 0));
        const std::uint32_t bit = 8U >> i.d() % 4;
        std::uint8_t& field = m_registers.cr[i.d() / 4];
        field = static_cast<std::uint8_t>(value ? field | bit : field & ~bit);
    }

    std::uint32_t& specialRegister(Instruction i) {
        const std::uint32_t number = i.specialRegister();
        if (number == Lr)
            return m_registers.lr;
        if (number == Ctr)
            return m_registers.ctr;
        if (number == Xer)
            return m_registers.xer;
        if (number - FirstGqr < m_registers.gqr.size())
            return m_registers.gqr[number - FirstGqr];
        throw Trap{Trap::Cause::UnknownInstruction};
    }

    template <class Integer>
    void compare(std::uint32_t field, Integer a, Integer b) {
        // Computed without branches, which the host would mispredict.
        const std::uint32_t order = (a < b) * Less + (a > b) * Greater + (a == b) * Equal;
        m_registers.cr[field] = static_cast<std::uint8_t>(order | m_registers.xer >> 31U);
    }

    std::uint32_t recorded(std::uint32_t value) {
        compare(0, asSigned(value), 0);
        return value;
    }

    /// `value`, recorded in CR0 if the instruction's name ends in a dot.
    std::uint32_t result(Instruction i, std::uint32_t value) { return i.records() ? recorded(value) : value; }

    /// The same, for an instruction that has an `o` form too.
    std::uint32_t checkedResult(Instruction i, std::uint32_t value, bool overflowed) {
        if (i.notesOverflow()) {
            m_registers.xer &= ~Registers::overflowBit;
            m_registers.xer |= overflowed ? Registers::overflowBit | Registers::summaryOverflowBit : 0;
        }
        return result(i, value);
    }

    static std::uint32_t upperHalf(std::uint64_t value) { return static_cast<std::uint32_t>(value >> 32U); }

    std::uint32_t narrowed(Instruction i, std::int64_t exact) {
        return checkedResult(i, static_cast<std::uint32_t>(exact), exact != static_cast<std::int32_t>(exact));
    }

    std::uint32_t carry() const { return (m_registers.xer & Registers::carryBit) != 0 ? 1 : 0; }

    void setCarry(bool carried) {
        m_registers.xer = (m_registers.xer & ~Registers::carryBit) | (carried ? Registers::carryBit : 0);
    }

    /// Every addition and subtraction is x + y + (0 or 1), with x complemented to subtract it.
    std::uint32_t sum(Instruction i, std::uint32_t x, std::uint32_t y, std::uint32_t carryIn) {
        return narrowed(i, std::int64_t{asSigned(x)} + asSigned(y) + carryIn);
    }

    std::uint32_t carrying(std::uint32_t x, std::uint32_t y, std::uint32_t carryIn) {
        setCarry(upperHalf(std::uint64_t{x} + y + carryIn) != 0);
        return x + y + carryIn;
    }

    std::uint32_t carryingSum(Instruction i, std::uint32_t x, std::uint32_t y, std::uint32_t carryIn) {
        carrying(x, y, carryIn);
        return sum(i, x, y, carryIn);
    }

    /// Where there is no quotient, the hardware gives the dividend's sign.
    std::uint32_t signedQuotient(Instruction i, std::int32_t x, std::int32_t y) {
        const bool overflows = y == 0 || (x == std::numeric_limits<std::int32_t>::min() && y == -1);
        return checkedResult(i, overflows ? x >> 31 : x / y, overflows);
    }

    /// Sets the carry if a negative number shifts out a 1 bit, so that `addze` then rounds toward zero.
    std::uint32_t shiftedWithSign(std::uint32_t value, std::uint32_t count) {
        const std::int64_t whole = asSigned(value);
        const std::int64_t shifted = whole >> count;
        setCarry(whole < 0 && shifted << count != whole);
        return static_cast<std::uint32_t>(shifted);
    }

    Registers& m_registers;
    Memory& m_memory;
    CallStack& m_calls;
    LoadStoreUnit m_loadStore;
    FloatUnit m_floats;
};

} // namespace

void interpret(Registers& registers, Memory& memory, CallStack& calls, const Exits& exits,
               std::uint64_t& budget) {
    Interpreter(registers, memory, calls).run(exits, budget);
}

} // namespace camscope::guest::gekko
