#pragma once

#include "camscope/base/error.h"
#include "core/emulator/cpu.h"
#include "core/emulator/mips/core_state.h"
#include "core/emulator/mips/instruction.h"

#include <utility>

namespace camscope::guest::mips {

/// MIPS I's integer instructions, on registers of either width. `Model` derives from it, and supplies:
///
///     void beginInstruction();               once the operands are read
///     void setLoaded(const Step&, Register); how a load reaches rt
///     Flow executeOwn(const Step&);          every opcode that is not here
///     void executeOwnSpecial(const Step&);   every such function of Opcode::Special
///
/// The decoding is inlined into run(): most instructions take less time than a call.
template <class Model, class State>
class Interpreter : public Cpu {
public:
    void run(const Exits& exits, std::uint64_t& budget) final {
        Address pc = m_state.pc;
        CodePage page;
        for (std::uint64_t left = budget; left != 0;) {
            budget = --left;
            const bool lands = m_state.pending.jumps();
            Address next = pc + 4;
            if (lands) [[unlikely]]
                next = std::exchange(m_state.pending, {}).target;
            const Instruction op = fetch(pc, page);
            const Step step{op, m_state.r[op.rs()], m_state.r[op.rt()], next};
            model().beginInstruction();
            const Flow flow = execute(step);
            m_state.r[0] = 0;
            if (flow.jumps())
                m_state.pending = flow;
            const Address slot = pc;
            m_state.pc = pc = flow.kind == Flow::Kind::SkipSlot ? next + 4 : next;
            if (!lands)
                continue;
            calls().noteJump(pc, slot + 4, lowWord(m_state.r[reg::link]), lowWord(m_state.r[reg::stack]));
            if (exits.mayHold(pc))
                return;
        }
    }

    Address pc() const final { return m_state.pc; }
    Address returnAddress() const final { return integerRegister(reg::link); }

    std::span<std::uint8_t> registers() final {
        static_assert(std::has_unique_object_representations_v<State>, "equal states must have equal bytes");
        return {reinterpret_cast<std::uint8_t*>(&m_state), sizeof m_state};
    }

protected:
    using Register = decltype(State::r)::value_type;

    /// An instruction and its operands.
    struct Step {
        Instruction op;
        Register s = 0;
        Register t = 0;
        Address next = 0; ///< Where the instruction after it is.

        Register immediate() const { return signExtended<Register>(op.immediate()); }
        Address address() const { return lowWord(s + immediate()); }
        Flow branchIf(bool taken) const { return taken ? Flow::jump(op.branchTarget(next)) : Flow{}; }
    };

    State& state() { return m_state; }
    const State& state() const { return m_state; }
    Memory& memory() const { return m_memory; }
    Writer writer() const { return {m_state.pc, calls().caller()}; }

    void set(unsigned number, Register value) { m_state.r[number] = value; }
    void setWord(unsigned number, std::uint32_t value) { set(number, signExtended<Register>(value)); }
    void link(unsigned number, const Step& step) { setWord(number, step.next + 4); }

    void resumeAt(Address address) {
        m_state.pc = address;
        m_state.pending = {};
    }

    /// Starts a call whose caller has left `stacked` at the stack pointer.
    template <class Slot>
    void beginCall(Address function, const BaseRegisters& bases, const std::vector<Slot>& stacked) {
        constexpr std::size_t maxSlots = 32;
        constexpr Address alignment = 2 * sizeof(Register);
        if (stacked.size() > maxSlots)
            throw Error("the call has too many arguments");
        const std::size_t size = stacked.size() * sizeof(Slot);
        const Address stack = lowWord(bases.stack - size) / alignment * alignment;
        if (size != 0 && !m_memory.offsetOf(stack, size))
            throw Error("the stack is not in the console's memory");
        for (std::size_t i = 0; i < stacked.size(); ++i)
            m_memory.store<Slot, std::endian::little>(lowWord(stack + i * sizeof(Slot)), stacked[i], {});
        setWord(reg::callee, function);
        setWord(reg::stack, stack);
        setWord(reg::smallData, bases.smallData);
        setWord(reg::link, returnSentinel);
        resumeAt(function);
    }

    template <class T>
    [[gnu::always_inline]] T load(Address address) const {
        return m_memory.load<T, std::endian::little>(aligned<T>(address));
    }

    template <class T>
    void store(Address address, std::uint64_t value) {
        m_memory.store<T, std::endian::little>(aligned<T>(address), static_cast<T>(value), writer());
    }

    /// The two halves of an unaligned access. Each moves the bytes from `address` to one end of the aligned
    /// `T` around it: "left" those of the register's top, and "right" those of its bottom.
    template <class T>
    T loadLeft(Address address, T old) const {
        const unsigned kept = 8 * (sizeof(T) - 1 - address % sizeof(T));
        return load<T>(address & ~Address{sizeof(T) - 1}) << kept | (old & ~(~T{} << kept));
    }

    template <class T>
    T loadRight(Address address, T old) const {
        const unsigned kept = 8 * (address % sizeof(T));
        return load<T>(address & ~Address{sizeof(T) - 1}) >> kept | (old & ~(~T{} >> kept));
    }

    template <class T>
    void storeLeft(Address address, T value) {
        const unsigned count = address % sizeof(T) + 1;
        storeBytes(address + 1 - count, value >> (8 * (sizeof(T) - count)), count);
    }

    template <class T>
    void storeRight(Address address, T value) {
        storeBytes(address, value, sizeof(T) - address % sizeof(T));
    }

    /// False if the function is not one of the eight that use HI and LO.
    [[gnu::always_inline]] bool executeOnHiLo(const Step& step, HiLo<Register>& unit) {
        const auto [op, s, t, next] = step;
        const auto multiplied = [&](std::uint64_t result) {
            unit.split(result);
            if constexpr (sizeof(Register) == 8)
                set(step.op.rd(), unit.lo);
        };
        // clang-format off
        switch (op.special()) {
        case Special::Mfhi:  set(op.rd(), unit.hi); break;
        case Special::Mflo:  set(op.rd(), unit.lo); break;
        case Special::Mthi:  unit.hi = s; break;
        case Special::Mtlo:  unit.lo = s; break;
        case Special::Mult:  multiplied(product<std::int32_t>(s, t)); break;
        case Special::Multu: multiplied(product<std::uint32_t>(s, t)); break;
        case Special::Div:   unit.split(division<std::int32_t>(s, t)); break;
        case Special::Divu:  unit.split(division<std::uint32_t>(s, t)); break;
        default:             return false;
        }
        // clang-format on
        return true;
    }

private:
    friend Model;

    explicit Interpreter(Memory& memory) : m_memory(memory) {}

    /// Where the last instruction came from. It points into memory, so code that changes itself is seen.
    struct CodePage {
        static constexpr Address size = 1024;

        Address start = UINT32_MAX;
        const std::uint8_t* bytes = nullptr;
    };

    Model& model() { return static_cast<Model&>(*this); }

    [[gnu::always_inline]] Instruction fetch(Address pc, CodePage& page) const {
        static_assert(std::endian::native == std::endian::little);
        const Address start = pc & ~(CodePage::size - 4); // A misaligned address matches no page.
        if (start != page.start) [[unlikely]] {
            const auto offset = m_memory.offsetOf(start, CodePage::size);
            if (!offset || pc % 4 != 0)
                return {load<std::uint32_t>(pc)};
            page = {start, m_memory.bytes().data() + *offset};
        }
        Instruction op;
        std::memcpy(&op.word, page.bytes + pc % CodePage::size, sizeof op.word);
        return op;
    }

    template <class T>
    static Address aligned(Address address) {
        if (address % sizeof(T) != 0)
            stop(Trap::Cause::MisalignedAddress, address);
        return address;
    }

    /// Only the bytes that are written go in the log, so that a neighbouring field keeps its own writer.
    void storeBytes(Address address, std::uint64_t value, unsigned count) {
        if (count == 8)
            store<std::uint64_t>(address, value);
        else if (count == 4)
            store<std::uint32_t>(address, value);
        else
            for (unsigned i = 0; i < count; ++i)
                store<std::uint8_t>(address + i, value >> (8 * i));
    }

    template <class T>
    [[gnu::always_inline]] void loadRegister(const Step& step) {
        const auto value = static_cast<T>(load<std::make_unsigned_t<T>>(step.address()));
        model().setLoaded(step, static_cast<Register>(value));
    }

    /// These merge with the register itself rather than with the operand, which a load may not have reached.
    [[gnu::always_inline]] void loadWordLeft(const Step& step) {
        const std::uint32_t merged = loadLeft(step.address(), lowWord(m_state.r[step.op.rt()]));
        model().setLoaded(step, signExtended<Register>(merged));
    }

    [[gnu::always_inline]] void loadWordRight(const Step& step) {
        const Register old = m_state.r[step.op.rt()];
        const std::uint32_t merged = loadRight(step.address(), lowWord(old));
        const bool loadsSign = step.address() % 4 == 0;
        model().setLoaded(step, loadsSign ? signExtended<Register>(merged) : old - lowWord(old) + merged);
    }

    [[gnu::always_inline]] Flow execute(const Step& step) {
        const auto [op, s, t, next] = step;
        // clang-format off
        switch (op.opcode()) {
        case Opcode::Special: return executeSpecial(step);

        case Opcode::Jal:   link(reg::link, step); [[fallthrough]];
        case Opcode::J:     return Flow::jump(op.jumpTarget(next));
        case Opcode::Beq:   return step.branchIf(s == t);
        case Opcode::Bne:   return step.branchIf(s != t);
        case Opcode::Blez:  return step.branchIf(asSigned(s) <= 0);
        case Opcode::Bgtz:  return step.branchIf(asSigned(s) > 0);

        case Opcode::Addi:  setWord(op.rt(), addOrTrap(lowWord(s), lowWord(step.immediate()))); break;
        case Opcode::Addiu: setWord(op.rt(), lowWord(s + step.immediate())); break;
        case Opcode::Slti:  set(op.rt(), asSigned(s) < op.offset()); break;
        case Opcode::Sltiu: set(op.rt(), s < step.immediate()); break;
        case Opcode::Andi:  set(op.rt(), s & op.immediate()); break;
        case Opcode::Ori:   set(op.rt(), s | op.immediate()); break;
        case Opcode::Xori:  set(op.rt(), s ^ op.immediate()); break;
        case Opcode::Lui:   setWord(op.rt(), op.word << 16U); break;

        case Opcode::Lb:    loadRegister<std::int8_t>(step); break;
        case Opcode::Lbu:   loadRegister<std::uint8_t>(step); break;
        case Opcode::Lh:    loadRegister<std::int16_t>(step); break;
        case Opcode::Lhu:   loadRegister<std::uint16_t>(step); break;
        case Opcode::Lw:    loadRegister<std::int32_t>(step); break;
        case Opcode::Lwl:   loadWordLeft(step); break;
        case Opcode::Lwr:   loadWordRight(step); break;

        case Opcode::Sb:    store<std::uint8_t>(step.address(), t); break;
        case Opcode::Sh:    store<std::uint16_t>(step.address(), t); break;
        case Opcode::Sw:    store<std::uint32_t>(step.address(), t); break;
        case Opcode::Swl:   storeLeft(step.address(), lowWord(t)); break;
        case Opcode::Swr:   storeRight(step.address(), lowWord(t)); break;

        default:            return model().executeOwn(step);
        }
        // clang-format on
        return {};
    }

    [[gnu::always_inline]] Flow executeSpecial(const Step& step) {
        const auto [op, s, t, next] = step;
        // clang-format off
        switch (op.special()) {
        case Special::Jalr:    link(op.rd(), step); [[fallthrough]];
        case Special::Jr:      return Flow::jump(lowWord(s));
        case Special::Syscall: stop(Trap::Cause::SystemCall);
        case Special::Break:   stop(Trap::Cause::Break);

        case Special::Sll:  setWord(op.rd(), lowWord(t) << op.shift()); break;
        case Special::Srl:  setWord(op.rd(), lowWord(t) >> op.shift()); break;
        case Special::Sra:  setWord(op.rd(), asSigned(lowWord(t)) >> op.shift()); break;
        case Special::Sllv: setWord(op.rd(), lowWord(t) << (s % 32)); break;
        case Special::Srlv: setWord(op.rd(), lowWord(t) >> (s % 32)); break;
        case Special::Srav: setWord(op.rd(), asSigned(lowWord(t)) >> (s % 32)); break;

        case Special::Add:  setWord(op.rd(), addOrTrap(lowWord(s), lowWord(t))); break;
        case Special::Addu: setWord(op.rd(), lowWord(s + t)); break;
        case Special::Sub:  setWord(op.rd(), subtractOrTrap(lowWord(s), lowWord(t))); break;
        case Special::Subu: setWord(op.rd(), lowWord(s - t)); break;
        case Special::And:  set(op.rd(), s & t); break;
        case Special::Or:   set(op.rd(), s | t); break;
        case Special::Xor:  set(op.rd(), s ^ t); break;
        case Special::Nor:  set(op.rd(), ~(s | t)); break;
        case Special::Slt:  set(op.rd(), asSigned(s) < asSigned(t)); break;
        case Special::Sltu: set(op.rd(), s < t); break;

        default:
            if (!executeOnHiLo(step, m_state.hiLo[0]))
                model().executeOwnSpecial(step);
        }
        // clang-format on
        return {};
    }

    State m_state;
    Memory& m_memory;
};

} // namespace camscope::guest::mips
