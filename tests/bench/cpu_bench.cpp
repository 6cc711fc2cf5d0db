#include "support/portable_guests.h"

#include <benchmark/benchmark.h>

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
}

BENCHMARK_CAPTURE(guestInstructions, r3000, Console::Ps1)->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(guestInstructions, r5900, Console::Ps2)->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(guestInstructions, gekko, Console::GameCube)->Unit(benchmark::kMicrosecond);

} // namespace
} // namespace camscope
