#pragma once

#include "core/emulator/r3000/r3000.h"
#include "core/emulator/r3000/state.h"
#include "core/emulator/r5900/r5900.h"
#include "core/emulator/r5900/state.h"

namespace camscope::test {

/// A PlayStation's CPU on a memory of its own, with its registers laid bare.
template <class State>
class MipsBench {
public:
    explicit MipsBench(std::span<const Region> regions, FloatMode mode = FloatMode::Truncate)
        : memory(regions), cpu(std::is_same_v<State, guest::r3000::State> ? guest::makeR3000(memory)
                                                                          : guest::makeR5900(memory, mode)),
          state(*reinterpret_cast<State*>(cpu->registers().data())) {}

    void reset() {
        memory.undoLog();
        state = {};
    }

    void place(Address address, std::span<const std::uint32_t> words) {
        for (const std::uint32_t word : words) {
            memory.store<std::uint32_t, std::endian::little>(address, word, {});
            address += 4;
        }
    }

    /// Runs that many instructions, or until one stops or a call returns.
    std::optional<guest::Trap::Cause> run(std::uint64_t count) {
        try {
            cpu->run(m_exits, count);
        } catch (const guest::Trap& trap) {
            return trap.cause;
        }
        return std::nullopt;
    }

    guest::Memory memory;
    std::unique_ptr<guest::Cpu> cpu;
    State& state;

private:
    guest::Exits m_exits;
};

using R3000Bench = MipsBench<guest::r3000::State>;
using R5900Bench = MipsBench<guest::r5900::State>;

} // namespace camscope::test
