#include "tests/support/portable_guests.h"

#include <benchmark/benchmark.h>

#include <unicorn/unicorn.h>

namespace camscope {
namespace {

/// Integer code with the write log on, which is emptied after each call as it is after each frame.
void guestInstructions(benchmark::State& state, Console console) {
    guest::Machine machine = test::machineWith(test::portableGuest(console, "O2"));
    const Address workload = machine.symbols().addressOf("workload");
    guest::CallArguments arguments{.integers = {1, 2}};
    std::uint64_t instructions = 0;
    for ([[maybe_unused]] const auto iteration : state) {
        const guest::CallOutcome outcome = machine.call(workload, arguments);
        instructions += outcome.instructions;
        arguments.integers[0] = outcome.result.integer;
        machine.memory().log().clear();
    }
    state.counters["instructions"] = {static_cast<double>(instructions), benchmark::Counter::kIsRate};
    state.SetLabel("target 100M/s");
}

/// The yardstick: the same code in Unicorn, which has no R5900, with a hook that logs each store.
void peerUnicorn(benchmark::State& state, Console console) {
    guest::Machine machine = test::machineWith(test::portableGuest(console, "O2"));
    const Address workload = machine.symbols().addressOf("workload");
    const guest::CallOutcome ours = machine.call(workload, {.integers = {1, 2}});

    const bool isMips = console == Console::Ps1;
    const Region ram = regionsOf(console).front();
    const guest::BaseRegisters bases = machine.bases();
    const Address end = ram.start + 0x100;
    using Registers = std::vector<std::pair<int, std::uint64_t>>;
    const Registers registers = isMips ? Registers{{UC_MIPS_REG_A0, 1},
                                                   {UC_MIPS_REG_A1, 2},
                                                   {UC_MIPS_REG_SP, ram.start + ram.size - 0x100},
                                                   {UC_MIPS_REG_GP, bases.smallData},
                                                   {UC_MIPS_REG_RA, end}}
                                       : Registers{{UC_PPC_REG_3, 1},
                                                   {UC_PPC_REG_4, 2},
                                                   {UC_PPC_REG_1, ram.start + ram.size - 0x100},
                                                   {UC_PPC_REG_13, bases.smallData},
                                                   {UC_PPC_REG_2, bases.smallData2},
                                                   {UC_PPC_REG_LR, end}};

    uc_engine* engine = nullptr;
    uc_open(isMips ? UC_ARCH_MIPS : UC_ARCH_PPC,
            isMips ? UC_MODE_MIPS32 : static_cast<uc_mode>(UC_MODE_PPC32 + UC_MODE_BIG_ENDIAN), &engine);
    const std::unique_ptr<uc_engine, decltype(&uc_close)> closer(engine, uc_close);
    const Address physical = isMips ? 0 : ram.start;
    uc_mem_map(engine, physical, ram.size, UC_PROT_ALL);
    uc_mem_write(engine, physical, machine.memory().bytes().data(), ram.size);

    using Log = std::vector<std::pair<std::uint64_t, std::int64_t>>;
    Log log;
    const uc_cb_hookmem_t note = [](uc_engine*, uc_mem_type, std::uint64_t address, int, std::int64_t value,
                                    void* to) { static_cast<Log*>(to)->emplace_back(address, value); };
    uc_hook hook = 0;
    uc_hook_add(engine, &hook, UC_HOOK_MEM_WRITE, reinterpret_cast<void*>(note), &log, 1, 0);

    for ([[maybe_unused]] const auto iteration : state) {
        for (const auto& [number, value] : registers)
            uc_reg_write(engine, number, &value);
        std::uint32_t result = 0;
        uc_emu_start(engine, workload, end, 0, 0);
        uc_reg_read(engine, isMips ? int{UC_MIPS_REG_V0} : int{UC_PPC_REG_3}, &result);
        if (result != ours.result.integer)
            state.SkipWithError("Unicorn's result is not ours");
        log.clear();
    }
    state.counters["instructions"] = {static_cast<double>(ours.instructions),
                                      benchmark::Counter::kIsIterationInvariantRate};
}

BENCHMARK_CAPTURE(guestInstructions, r3000, Console::Ps1)->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(guestInstructions, r5900, Console::Ps2)->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(guestInstructions, gekko, Console::GameCube)->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(peerUnicorn, mips, Console::Ps1)->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(peerUnicorn, powerpc, Console::GameCube)->Unit(benchmark::kMicrosecond);

} // namespace
} // namespace camscope
