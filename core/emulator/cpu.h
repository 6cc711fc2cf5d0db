#pragma once

#include "core/emulator/call_stack.h"
#include "core/emulator/memory.h"

#include <bitset>

namespace camscope::guest {

/// The registers that compiled code expects its caller to have set.
struct BaseRegisters {
    Address stack = 0;
    Address smallData = 0;  ///< gp on MIPS, r13 on PowerPC.
    Address smallData2 = 0; ///< r2 on PowerPC.
};

/// Floats are given by their 32 bits. Each kind is counted separately.
struct CallArguments {
    std::vector<std::uint32_t> integers{};
    std::vector<std::uint32_t> floats{};
};

struct CallResult {
    std::uint32_t integer = 0;
    std::uint32_t floatBits = 0;
};

/// The addresses at which the host takes over from guest code. It is consulted at every jump, so for speed it
/// may give false positives.
class Exits {
public:
    Exits() { add(returnSentinel); }

    void add(Address address) { m_slots.set(slotOf(address)); }
    bool mayHold(Address address) const { return m_slots[slotOf(address)]; }

private:
    static std::size_t slotOf(Address address) { return (address >> 2U) & 0xFFFFU; }

    std::bitset<0x10000> m_slots;
};

/// An interpreter, with its console's calling convention.
class Cpu {
public:
    virtual ~Cpu() = default;

    /// Gets ready to run `function`, which will return to the sentinel. Arguments that the registers cannot
    /// hold go on the stack. Throws an Error if there are too many.
    virtual void enter(Address function, const CallArguments& arguments, const BaseRegisters& bases) = 0;

    /// Runs until `budget` is 0, or a jump and its delay slot lead to an address that `exits` may contain.
    /// Each instruction takes one from `budget`, which is up to date even after a Trap.
    virtual void run(const Exits& exits, std::uint64_t& budget) = 0;

    virtual Address pc() const = 0;
    virtual Address returnAddress() const = 0;
    virtual CallResult result() const = 0;

    /// For a stub, at the first instruction of the function that it stands in for.
    virtual std::uint32_t integerArgument(int index) const = 0;
    virtual std::uint32_t floatArgument(int index) const = 0;
    virtual std::uint32_t integerRegister(int number) const = 0;
    virtual void returnWith(CallResult result) = 0;

    /// All of the CPU's state. Writing a copy of it back resumes from there.
    virtual std::span<std::uint8_t> registers() = 0;

    /// run() keeps it up. Whoever calls enter() or returnWith() must do so too.
    CallStack& calls() { return m_calls; }
    const CallStack& calls() const { return m_calls; }

private:
    CallStack m_calls;
};

} // namespace camscope::guest
