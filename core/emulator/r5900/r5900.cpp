#include "core/emulator/r5900/r5900.h"

#include "core/emulator/mips/interpreter.h"
#include "core/emulator/r5900/multimedia.h"
#include "core/emulator/r5900/state.h"

namespace camscope::guest {
namespace {

using namespace mips;
using namespace r5900;
using ps2::Float;

/// Bits 16 to 20, under Opcode::RegImm.
// clang-format off
enum class RegImm : std::uint8_t {
    Bltz    = 0x00, Bgez    = 0x01, Bltzl   = 0x02, Bgezl   = 0x03,
    Tgei    = 0x08, Tgeiu   = 0x09, Tlti    = 0x0A, Tltiu   = 0x0B,
    Teqi    = 0x0C, Tnei    = 0x0E,
    Bltzal  = 0x10, Bgezal  = 0x11, Bltzall = 0x12, Bgezall = 0x13,
    Mtsab   = 0x18, Mtsah   = 0x19,
};
// clang-format on

void breakIf(bool condition) {
    if (condition)
        stop(Trap::Cause::Break);
}

class R5900 final : public Interpreter<R5900, State> {
public:
    R5900(Memory& memory, FloatMode mode) : Interpreter(memory), m_arithmetic(mode) {}

    void enter(Address function, const CallArguments& arguments, const BaseRegisters& bases) override {
        const auto& [integers, floats] = arguments;
        // The two kinds would share the stack in the order of the function's parameters, which is not known.
        if (integers.size() > argumentRegisters && floats.size() > argumentRegisters)
            throw Error("the call has too many arguments: more than 8 integers and more than 8 floats");
        std::vector<std::uint64_t> stacked;
        for (unsigned i = 0; i < integers.size(); ++i) {
            if (i < argumentRegisters)
                setWord(reg::firstArgument + i, integers[i]);
            else
                stacked.push_back(signExtended<std::uint64_t>(integers[i]));
        }
        for (unsigned i = 0; i < floats.size(); ++i) {
            if (i < argumentRegisters)
                state().fpu.f[firstFloatArgument + i] = Float::ofBits(floats[i]);
            else
                stacked.push_back(floats[i]);
        }
        beginCall(function, bases, stacked);
    }

    CallResult result() const override { return {integerRegister(reg::result), state().fpu.f[0].bits()}; }

    std::uint32_t integerArgument(int index) const override {
        const auto place = static_cast<unsigned>(index);
        return place < argumentRegisters ? lowWord(state().r[reg::firstArgument + place]) : fromStack(place);
    }

    std::uint32_t floatArgument(int index) const override {
        const auto place = static_cast<unsigned>(index);
        return place < argumentRegisters ? state().fpu.f[firstFloatArgument + place].bits()
                                         : fromStack(place);
    }

    std::uint32_t integerRegister(int number) const override { return lowWord(state().r[number & 31]); }

    void returnWith(CallResult result) override {
        setWord(reg::result, result.integer);
        state().fpu.f[0] = Float::ofBits(result.floatBits);
        resumeAt(returnAddress());
    }

private:
    friend Interpreter;

    static constexpr unsigned argumentRegisters = 8; ///< Of each kind.
    static constexpr unsigned firstFloatArgument = 12;

    std::uint32_t fromStack(unsigned place) const {
        return load<std::uint32_t>(integerRegister(reg::stack) + 8 * (place - argumentRegisters));
    }

    /// Loads are not delayed.
    static void beginInstruction() {}
    void setLoaded(const Step& step, std::uint64_t value) { set(step.op.rt(), value); }

    static Flow likelyBranchIf(const Step& step, bool taken) {
        return taken ? step.branchIf(true) : Flow{Flow::Kind::SkipSlot};
    }

    /// Bit 16 says which answer takes the branch, and bit 17 whether it is a likely one.
    static Flow branchOn(const Step& step, bool answer) {
        const bool taken = answer == step.op.bit(16);
        return step.op.bit(17) ? likelyBranchIf(step, taken) : step.branchIf(taken);
    }

    [[gnu::always_inline]] Flow executeOwn(const Step& step) {
        const auto [op, s, t, next] = step;
        const Address address = step.address();
        Fpu& fpu = state().fpu;
        Vu0& vu0 = state().vu0;
        // clang-format off
        switch (op.opcode()) {
        case Opcode::RegImm: return executeRegImm(step);
        case Opcode::Cop1:   return executeFpu(step);
        case Opcode::Cop2:   executeVu0(op); break;
        case Opcode::Mmi:    executeMmi(step); break;

        case Opcode::Beql:   return likelyBranchIf(step, s == t);
        case Opcode::Bnel:   return likelyBranchIf(step, s != t);
        case Opcode::Blezl:  return likelyBranchIf(step, asSigned(s) <= 0);
        case Opcode::Bgtzl:  return likelyBranchIf(step, asSigned(s) > 0);

        case Opcode::Daddi:  set(op.rt(), addOrTrap(s, step.immediate())); break;
        case Opcode::Daddiu: set(op.rt(), s + step.immediate()); break;

        case Opcode::Lwu:    set(op.rt(), load<std::uint32_t>(address)); break;
        case Opcode::Ld:     set(op.rt(), load<std::uint64_t>(address)); break;
        case Opcode::Ldl:    set(op.rt(), loadLeft(address, t)); break;
        case Opcode::Ldr:    set(op.rt(), loadRight(address, t)); break;
        case Opcode::Lq:     state().setQuad(op.rt(), loadQuad(memory(), address)); break;
        case Opcode::Lwc1:   fpu.f[op.ft()] = Float::ofBits(load<std::uint32_t>(address)); break;
        case Opcode::Lqc2:   vu0.setVector(op.ft(), lanesOf<Float>(loadQuad(memory(), address))); break;

        case Opcode::Sd:     store<std::uint64_t>(address, t); break;
        case Opcode::Sdl:    storeLeft(address, t); break;
        case Opcode::Sdr:    storeRight(address, t); break;
        case Opcode::Sq:     storeQuad(memory(), address, state().quad(op.rt()), writer()); break;
        case Opcode::Swc1:   store<std::uint32_t>(address, fpu.f[op.ft()].bits()); break;
        case Opcode::Sqc2:   storeQuad(memory(), address, quadOf(vu0.vf[op.ft()]), writer()); break;

        case Opcode::Cache:
        case Opcode::Pref:   break;
        default:             stopAtUnknown();
        }
        // clang-format on
        return {};
    }

    [[gnu::always_inline]] void executeOwnSpecial(const Step& step) {
        const auto [op, s, t, next] = step;
        // clang-format off
        switch (op.special()) {
        case Special::Movz:   set(op.rd(), t == 0 ? s : state().r[op.rd()]); break;
        case Special::Movn:   set(op.rd(), t != 0 ? s : state().r[op.rd()]); break;
        case Special::Mfsa:   set(op.rd(), state().funnelShift); break;
        case Special::Mtsa:   state().funnelShift = s % 16; break;

        case Special::Dadd:   set(op.rd(), addOrTrap(s, t)); break;
        case Special::Daddu:  set(op.rd(), s + t); break;
        case Special::Dsub:   set(op.rd(), subtractOrTrap(s, t)); break;
        case Special::Dsubu:  set(op.rd(), s - t); break;

        case Special::Dsll:   set(op.rd(), t << op.shift()); break;
        case Special::Dsrl:   set(op.rd(), t >> op.shift()); break;
        case Special::Dsra:   set(op.rd(), asSigned(t) >> op.shift()); break;
        case Special::Dsll32: set(op.rd(), t << (op.shift() + 32)); break;
        case Special::Dsrl32: set(op.rd(), t >> (op.shift() + 32)); break;
        case Special::Dsra32: set(op.rd(), asSigned(t) >> (op.shift() + 32)); break;
        case Special::Dsllv:  set(op.rd(), t << (s % 64)); break;
        case Special::Dsrlv:  set(op.rd(), t >> (s % 64)); break;
        case Special::Dsrav:  set(op.rd(), asSigned(t) >> (s % 64)); break;

        case Special::Tge:    breakIf(asSigned(s) >= asSigned(t)); break;
        case Special::Tgeu:   breakIf(s >= t); break;
        case Special::Tlt:    breakIf(asSigned(s) < asSigned(t)); break;
        case Special::Tltu:   breakIf(s < t); break;
        case Special::Teq:    breakIf(s == t); break;
        case Special::Tne:    breakIf(s != t); break;

        case Special::Sync:   break;
        default:              stopAtUnknown();
        }
        // clang-format on
    }

    [[gnu::always_inline]] Flow executeRegImm(const Step& step) {
        using enum RegImm;
        const std::uint64_t s = step.s;
        const std::uint64_t immediate = step.immediate();
        // clang-format off
        switch (static_cast<RegImm>(step.op.rt())) {
        case Bltzal: case Bgezal: case Bltzall: case Bgezall:
            link(reg::link, step);
            [[fallthrough]];
        case Bltz: case Bgez: case Bltzl: case Bgezl:
            return branchOn(step, asSigned(s) >= 0);

        case Tgei:  breakIf(asSigned(s) >= asSigned(immediate)); break;
        case Tgeiu: breakIf(s >= immediate); break;
        case Tlti:  breakIf(asSigned(s) < asSigned(immediate)); break;
        case Tltiu: breakIf(s < immediate); break;
        case Teqi:  breakIf(s == immediate); break;
        case Tnei:  breakIf(s != immediate); break;

        case Mtsab: state().funnelShift = (s ^ immediate) % 16; break;
        case Mtsah: state().funnelShift = lowWord(s ^ immediate) % 8 * 2; break;
        default:    stopAtUnknown();
        }
        // clang-format on
        return {};
    }

    [[gnu::always_inline]] Flow executeFpu(const Step& step) {
        const Instruction op = step.op;
        Fpu& fpu = state().fpu;
        if (op.transfer() == Transfer::Branch && op.rt() < 4)
            return branchOn(step, fpu.condition != 0);
        // clang-format off
        switch (op.transfer()) {
        case Transfer::From:        setWord(op.rt(), fpu.f[op.fs()].bits()); break;
        case Transfer::To:          fpu.f[op.fs()] = Float::ofBits(lowWord(step.t)); break;
        case Transfer::ControlFrom: setWord(op.rt(), fpu.control(op.fs())); break;
        case Transfer::ControlTo:   fpu.setControl(op.fs(), lowWord(step.t)); break;
        default:                    fpu.execute(op, m_arithmetic);
        }
        // clang-format on
        return {};
    }

    void executeVu0(Instruction op) {
        Vu0& vu0 = state().vu0;
        if (op.isCommand())
            vu0.execute(op, m_arithmetic, memory(), writer());
        else if (op.transfer() == Transfer::QuadFrom)
            state().setQuad(op.rt(), quadOf(vu0.vf[op.fs()]));
        else if (op.transfer() == Transfer::QuadTo)
            vu0.setVector(op.fs(), lanesOf<Float>(state().quad(op.rt())));
        else if (op.transfer() == Transfer::ControlFrom)
            setWord(op.rt(), vu0.control(op.fs()));
        else if (op.transfer() == Transfer::ControlTo)
            vu0.setControl(op.fs(), lowWord(state().r[op.rt()]));
        else
            stopAtUnknown();
    }

    /// The second multiplier's instructions have the same functions here as the first's have under Special.
    [[gnu::always_inline]] void executeMmi(const Step& step) {
        const Instruction op = step.op;
        if (op.bits(1, 4) == 0) { // madd and maddu, on the multiplier that bit 5 picks.
            auto& unit = state().hiLo[op.bits(5, 1)];
            unit.split(unit.joined() + (op.bit(0) ? product<std::uint32_t>(step.s, step.t)
                                                  : product<std::int32_t>(step.s, step.t)));
            set(op.rd(), unit.lo);
        } else if (!executeOnHiLo(step, state().hiLo[1])) {
            executeMultimedia(op);
        }
    }

    void executeMultimedia(Instruction op) {
        const MultimediaInstruction* instruction = findMultimedia(op);
        if (instruction == nullptr)
            stopAtUnknown();
        State& now = state();
        const Quad result = instruction->execute(
            {now.quad(op.rd()), now.quad(op.rs()), now.quad(op.rt()), op.shift(), now.funnelShift, now.hiLo});
        if (instruction->writesRd())
            now.setQuad(op.rd(), result);
    }

    ps2::Arithmetic m_arithmetic;
};

} // namespace

std::unique_ptr<Cpu> makeR5900(Memory& memory, FloatMode mode) {
    return std::make_unique<R5900>(memory, mode);
}

} // namespace camscope::guest
