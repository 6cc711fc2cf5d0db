#pragma once

#include "camscope/base/error.h"
#include "core/emulator/programs/program.h"
#include "core/math/ps2_float_mode.h"

#include <functional>
#include <map>

namespace camscope::guest {

/// Guest code could not go on. The message has all of the details, on one line.
class Stop : public Error {
public:
    enum class Cause : std::uint8_t {
        UnknownInstruction,
        UnmappedAddress,
        MisalignedAddress,
        Overflow,
        SystemCall, ///< Or a call of a BIOS routine that has no stub.
        Break,
        EndlessLoop, ///< The budget is spent, or the write log is full.
    };

    struct Details {
        Cause cause{};
        Address pc = 0;
        Address caller = 0;               ///< Where the function that has `pc` returns to.
        std::optional<Address> address{}; ///< The unmapped or misaligned one.
        std::string symbol{};             ///< Of `pc`, as "name+0x10"; empty if there is none.
        std::string disassembly{};        ///< Empty if `pc` is a stub, or not memory.
    };

    Stop(const std::string& message, Details details)
        : Error(message), m_details(std::make_shared<const Details>(std::move(details))) {}

    const Details& details() const { return *m_details; }

private:
    std::shared_ptr<const Details> m_details; ///< Shared, since copying an exception must not throw.
};

/// What a stub sees of the call that it answers. A bad address stops the guest, as its own access would.
class StubCall {
public:
    StubCall(const Cpu& cpu, Memory& memory, std::uint64_t& budget)
        : m_cpu(cpu), m_memory(memory), m_budget(budget) {}

    std::uint32_t integer(int index) const { return m_cpu.integerArgument(index); }
    std::uint32_t floatBits(int index) const { return m_cpu.floatArgument(index); }
    std::uint32_t integerRegister(int number) const { return m_cpu.integerRegister(number); }

    /// Each 8 bytes cost an instruction, so that a loop round a stub spends its budget too. The view lasts
    /// until the next store.
    std::span<const std::uint8_t> read(Address address, std::uint32_t size);

    /// Logged with the stub's address as the PC, and with its caller.
    void write(Address address, std::span<const std::uint8_t> bytes);

    Memory& memory() { return m_memory; }

private:
    void charge(std::size_t bytes);

    const Cpu& m_cpu;
    Memory& m_memory;
    std::uint64_t& m_budget;
};

/// Host code that stands in for a guest function. An Error that it throws ends the call.
using Stub = std::function<CallResult(StubCall&)>;

/// A ready-made stub for the C library routine `name`, such as memcpy. Throws an Error if there is none.
Stub libraryStub(std::string_view name);
std::vector<std::string_view> libraryStubNames();

/// The register that tells the PS1 BIOS which routine of a table is wanted.
constexpr int ps1BiosNumberRegister = 9;

/// Answers a jump to the PS1 BIOS's table at 0xA0. It traps as a system call for a routine that it lacks.
CallResult ps1BiosCall(StubCall& call);

struct CallOutcome {
    CallResult result;
    std::uint64_t instructions = 0;
};

/// A console's CPU and memory, on which to call a program's functions. A PS1 has stubs for its BIOS's bzero,
/// memcpy, memset, rand and srand. The seed is in guest memory, so the write log covers it.
class Machine {
public:
    static constexpr std::uint64_t defaultBudget = 5'000'000;

    /// A call stops once it has logged this many stores, which take about 130 MB.
    static constexpr std::size_t maxWritesInCall = 4'000'000;

    explicit Machine(Console console, FloatMode floatMode = FloatMode::Truncate);

    /// Copies the program into memory, and adopts its symbols and any base registers that it gives. It does
    /// not call the constructors.
    void load(const Program& program);

    /// Also takes the base registers from `_gp`, `_SDA_BASE_` and `_SDA2_BASE_`, if they are still 0.
    void addSymbols(const Symbols& symbols);

    /// Replaces the function at `address`, in all mirrors of that memory.
    void stub(Address address, Stub stub);

    /// Runs `function` until it returns, or throws a Stop. Either way its stores are added to memory().log(),
    /// which the caller empties.
    CallOutcome call(Address function, const CallArguments& arguments = {},
                     std::uint64_t budget = defaultBudget);

    /// From now on, calls empty the log as they go. They cannot be undone, and may store without limit.
    void discardWrites() { m_discardsWrites = true; }

    /// Has `watcher` called before each instruction or stub, which is slow. A null one ends that.
    void watch(std::function<void(bool isStub)> watcher) { m_watcher = std::move(watcher); }

    /// A Stop at the PC, whose message goes on from `reason` with the place and the call stack.
    Stop stopHere(Stop::Cause cause, const std::string& reason, std::optional<Address> address = {}) const;

    /// How many times call() has been called.
    std::uint64_t callCount() const { return m_callCount; }

    Console console() const { return m_console; }
    Memory& memory() { return *m_memory; }
    Cpu& cpu() { return *m_cpu; }
    Symbols& symbols() { return m_symbols; }
    const Symbols& symbols() const { return m_symbols; }

    /// The stack starts near the top of RAM.
    BaseRegisters& bases() { return m_bases; }

private:
    std::uint64_t runToReturn(std::uint64_t budget);
    void runSlice(std::uint64_t& budget);
    Address withoutMirror(Address address) const;
    Stop stopFor(const Trap& trap) const;

    Console m_console;
    std::unique_ptr<Memory> m_memory; ///< On the heap, since the CPU refers to it and a Machine may move.
    std::unique_ptr<Cpu> m_cpu;
    Symbols m_symbols;
    BaseRegisters m_bases;
    Exits m_exits;
    std::map<Address, Stub> m_stubs;
    std::function<void(bool)> m_watcher;
    std::uint64_t m_callCount = 0;
    bool m_discardsWrites = false;
};

} // namespace camscope::guest
