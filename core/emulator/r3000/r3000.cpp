#include "core/emulator/r3000/r3000.h"

#include "core/emulator/mips/interpreter.h"
#include "core/emulator/r3000/state.h"

namespace camscope::guest {
namespace {

using namespace mips;

class R3000 final : public Interpreter<R3000, r3000::State> {
public:
    explicit R3000(Memory& memory) : Interpreter(memory) {}

    void enter(Address function, const CallArguments& arguments, const BaseRegisters& bases) override {
        if (!arguments.floats.empty())
            throw Error("the PlayStation has no float registers: pass a float's bits as an integer");
        // Every argument has a place on the stack, and there are always places for those in registers.
        std::vector<std::uint32_t> places = arguments.integers;
        places.resize(std::max<std::size_t>(places.size(), argumentRegisters));
        state().load = {};
        for (unsigned i = 0; i < argumentRegisters; ++i)
            set(reg::firstArgument + i, std::exchange(places[i], 0));
        beginCall(function, bases, places);
    }

    /// Software floats travel as integers.
    CallResult result() const override {
        return {integerRegister(reg::result), integerRegister(reg::result)};
    }
    std::uint32_t floatArgument(int index) const override { return integerArgument(index); }

    std::uint32_t integerArgument(int index) const override {
        const auto place = static_cast<unsigned>(index);
        if (place < argumentRegisters)
            return settled(reg::firstArgument + place);
        return load<std::uint32_t>(settled(reg::stack) + 4 * place);
    }

    std::uint32_t integerRegister(int number) const override { return settled(number & 31); }

    void returnWith(CallResult result) override {
        beginInstruction();
        set(reg::result, result.integer);
        resumeAt(returnAddress());
    }

private:
    friend Interpreter;

    static constexpr unsigned argumentRegisters = 4;

    /// The register once the load in flight has arrived.
    std::uint32_t settled(unsigned number) const {
        return number != 0 && state().load.number == number ? state().load.value : state().r[number];
    }

    /// The load arrives after the operands are read, so whatever the instruction writes overrides it.
    void beginInstruction() {
        if (state().load.number == 0)
            return;
        set(state().load.number, state().load.value);
        state().load = {};
    }

    /// A second load to a register cancels the first, which has just arrived.
    void setLoaded(const Step& step, std::uint32_t value) {
        set(step.op.rt(), step.t);
        state().load = {step.op.rt(), value};
    }

    [[gnu::always_inline]] Flow executeOwn(const Step& step) {
        const Instruction op = step.op;
        switch (op.opcode()) {
        case Opcode::RegImm: // Every value of rt is a branch.
            if (op.bits(17, 4) == 8)
                link(reg::link, step);
            return step.branchIf((asSigned(step.s) >= 0) == op.bit(16));
        case Opcode::Cop2:
            executeGte(step);
            return {};
        case Opcode::Lwc2:
            state().gte.setData(op.rt(), load<std::uint32_t>(step.address()));
            return {};
        case Opcode::Swc2:
            store<std::uint32_t>(step.address(), state().gte.data(op.rt()));
            return {};
        default:
            stopAtUnknown();
        }
    }

    static void executeOwnSpecial(const Step&) { stopAtUnknown(); }

    [[gnu::always_inline]] void executeGte(const Step& step) {
        const Instruction op = step.op;
        r3000::Gte& gte = state().gte;
        if (op.isCommand())
            gte.execute(op);
        else if (op.transfer() == Transfer::From)
            setLoaded(step, gte.data(op.rd()));
        else if (op.transfer() == Transfer::ControlFrom)
            setLoaded(step, gte.control(op.rd()));
        else if (op.transfer() == Transfer::To)
            gte.setData(op.rd(), step.t);
        else if (op.transfer() == Transfer::ControlTo)
            gte.setControl(op.rd(), step.t);
        else
            stopAtUnknown();
    }
};

} // namespace

std::unique_ptr<Cpu> makeR3000(Memory& memory) {
    return std::make_unique<R3000>(memory);
}

} // namespace camscope::guest
