#pragma once

#include "camscope/model/rig.h"
#include "core/emulator/trace/data_flow.h"
#include "core/emulator/trace/source_lines.h"

#include <map>

namespace camscope::guest {

/// Every instruction that a guest ran on one frame. It is plain data, which any thread may keep.
struct FrameTrace {
    static constexpr std::size_t maxSteps = 1'000'000;

    /// A place in `steps`.
    using StepIndex = std::uint32_t;

    struct Instruction {
        std::string text;
        DataFlow operands;
        std::string note{};                 ///< The name of what it calls, or of the data that it first used.
        std::optional<SourceLine> source{}; ///< If a line starts here.
        std::uint32_t runs = 0;
    };

    struct Function {
        std::string name;
        Address end = 0;
    };

    struct Step {
        Address pc = 0;
        std::uint32_t call = 0;        ///< In `calls`.
        std::uint32_t firstChange = 0; ///< The earlier `changes` give its registers.
        std::uint32_t firstStore = 0;  ///< The earlier `stores` were made before it.
        Address address = 0;           ///< That it loads from or stores to.
    };

    struct Call {
        std::string name;
        std::optional<StepIndex> site; ///< The instruction that made it. Nothing if camscope made the call.
        int depth = 0;
        bool isStub = false;
        std::vector<std::string> fields{}; ///< That its own instructions wrote.
    };

    struct Change {
        std::uint32_t offset = 0;
        std::uint32_t word = 0;
    };

    struct Store {
        std::uint32_t offset = 0; ///< In the guest's memory.
        std::uint32_t size = 0;
        std::optional<StepIndex> step; ///< Nothing if camscope made it.
    };

    /// Something that an instruction read, and where that came from.
    struct Input {
        std::string name; ///< A register, or the memory that it loaded.
        std::string value;
        std::optional<StepIndex> producer; ///< Nothing if no instruction of this frame made it.
    };

    Console console{};
    std::int64_t frame = 0;                      ///< In the recording's own numbers.
    std::map<Address, Function> functions;       ///< Those that ran, by their starts.
    std::map<Address, Instruction> instructions; ///< All of theirs.
    std::map<Address, std::string> dataNames;    ///< For each address that a step used, if it has one.
    std::vector<Step> steps;
    std::vector<Call> calls;
    std::vector<Change> changes; ///< To registers that start as zeros.
    std::vector<Store> stores;
    std::size_t registerBytes = 0;
    std::string ending; ///< Why the steps end before the frame does, if they do.

    /// As Cpu::registers() had them before `step`, or for steps.size() after the last.
    std::vector<std::uint8_t> registersBefore(StepIndex step) const;

    std::vector<Input> inputsOf(StepIndex step) const;

    /// The last conditional branch that the same call ran before `step`. A value that was chosen rather than
    /// worked out, as by a clamp, came from that branch's operands.
    std::optional<StepIndex> branchBefore(StepIndex step) const;

    /// The call instructions that led to `step`, the nearest first.
    std::vector<StepIndex> stackAt(StepIndex step) const;

    /// The next step on or back that is at most `depth` calls deep.
    std::optional<StepIndex> stepFrom(StepIndex step, bool forward, int depth) const;

    /// The run of the instruction at `pc` that is nearest to `step`.
    std::optional<StepIndex> nearestRunOf(Address pc, StepIndex step) const;

    int depthAt(StepIndex step) const { return calls[steps[step].call].depth; }
    std::map<Address, Function>::const_iterator functionAt(Address pc) const {
        return std::prev(functions.upper_bound(pc));
    }

    /// "name+0x10".
    std::string placeOf(Address pc) const;

    /// The tree of calls, with the fields of `schema` that each wrote.
    Explanation explain(const Schema& schema) const;
};

} // namespace camscope::guest
