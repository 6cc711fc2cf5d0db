#include "core/emulator/gekko/gekko.h"

#include "camscope/base/error.h"
#include "core/emulator/gekko/arithmetic.h"
#include "core/emulator/gekko/interpreter.h"

#include <fmt/format.h>

namespace camscope::guest {
namespace {

constexpr std::uint32_t stackPointer = 1;
constexpr std::uint32_t firstInteger = 3;
constexpr std::uint32_t firstFloat = 1;
constexpr std::uint32_t inRegisters = 8; ///< Of each kind of argument.
constexpr std::uint32_t maxIntegers = 64;

/// A frame starts with the link to the one before, and a word where the callee saves LR.
constexpr std::uint32_t frameHeader = 8;

class Gekko final : public Cpu {
public:
    explicit Gekko(Memory& memory) : m_memory(memory) {
        // As the SDK's start-up leaves them: for u8, u16, s8 and s16, unscaled.
        m_registers.gqr = {0, 0, 0x00040004, 0x00050005, 0x00060006, 0x00070007};
    }

    void enter(Address function, const CallArguments& arguments, const BaseRegisters& bases) override {
        if (arguments.integers.size() > maxIntegers || arguments.floats.size() > inRegisters)
            throw Error(fmt::format("a GameCube function takes at most {} integers and {} floats",
                                    maxIntegers, inRegisters));
        const auto integers = static_cast<std::uint32_t>(arguments.integers.size());
        const std::uint32_t onStack = integers - std::min(integers, inRegisters);

        gekko::Registers& r = m_registers;
        r = {.gqr = r.gqr, .pc = function, .lr = returnSentinel, .fpscr = r.fpscr};
        r.r[stackPointer] = (bases.stack - frameHeader - 4 * onStack) & ~Address{15};
        r.r[2] = bases.smallData2;
        r.r[13] = bases.smallData;
        for (std::uint32_t n = 0; n < integers; ++n) {
            if (n < inRegisters)
                r.r[firstInteger + n] = arguments.integers[n];
            else
                m_memory.store<std::uint32_t, std::endian::big>(stackSlotOf(n), arguments.integers[n], {});
        }
        for (std::uint32_t n = 0; n < arguments.floats.size(); ++n)
            setFloat(firstFloat + n, arguments.floats[n]);
        // This tells a variadic function to save the float registers.
        r.cr[1] = arguments.floats.empty() ? 0 : gekko::Equal;
    }

    void run(const Exits& exits, std::uint64_t& budget) override {
        gekko::interpret(m_registers, m_memory, calls(), exits, budget);
    }

    Address pc() const override { return m_registers.pc; }
    Address returnAddress() const override { return m_registers.lr; }
    CallResult result() const override { return {integerArgument(0), floatArgument(0)}; }

    std::uint32_t integerArgument(int index) const override {
        const auto n = static_cast<std::uint32_t>(index);
        return n < inRegisters ? m_registers.r[firstInteger + n]
                               : m_memory.load<std::uint32_t, std::endian::big>(stackSlotOf(n));
    }

    std::uint32_t floatArgument(int index) const override {
        return gekko::roundedToSingle(gekko::asDouble(m_registers.slot0.at(firstFloat + index)));
    }

    std::uint32_t integerRegister(int number) const override { return m_registers.r.at(number); }

    void returnWith(CallResult result) override {
        m_registers.r[firstInteger] = result.integer;
        setFloat(firstFloat, result.floatBits);
        m_registers.pc = m_registers.lr & ~Address{3};
    }

    std::span<std::uint8_t> registers() override {
        static_assert(std::has_unique_object_representations_v<gekko::Registers>,
                      "Copies must compare equal");
        return {reinterpret_cast<std::uint8_t*>(&m_registers), sizeof m_registers};
    }

private:
    Address stackSlotOf(std::uint32_t argument) const {
        return m_registers.r[stackPointer] + frameHeader + 4 * (argument - inRegisters);
    }

    void setFloat(std::uint32_t number, std::uint32_t single) {
        m_registers.slot0[number] = gekko::widened(single);
        m_registers.slot1[number] = single;
    }

    Memory& m_memory;
    gekko::Registers m_registers;
};

} // namespace

std::unique_ptr<Cpu> makeGekko(Memory& memory) {
    return std::make_unique<Gekko>(memory);
}

} // namespace camscope::guest
