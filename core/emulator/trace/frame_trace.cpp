#include "core/emulator/trace/frame_trace.h"

#include "core/base/text.h"
#include "core/emulator/trace/register_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

namespace camscope::guest {
namespace {

using StepIndex = FrameTrace::StepIndex;

/// A stub may set any register, so a result is taken to be its own. Nothing passes between camscope's calls.
std::optional<StepIndex> producerOf(const FrameTrace& trace, const std::string& name, StepIndex step) {
    const bool isResult = name == "v0" ||
                          name == (infoOf(trace.console).processor == Processor::Gekko ? "f1" : "f0") ||
                          name == "r3";
    while (step > 0 && (trace.depthAt(step) > 0 || trace.steps[step - 1].call >= trace.steps[step].call)) {
        const FrameTrace::Step& earlier = trace.steps[--step];
        if (trace.calls[earlier.call].isStub
                ? isResult
                : std::ranges::count(trace.instructions.at(earlier.pc).operands.writes, name) > 0)
            return step;
    }
    return std::nullopt;
}

FrameTrace::Input loadedBy(const FrameTrace& trace, const FrameTrace::Step& step) {
    const auto name = trace.dataNames.find(step.address);
    FrameTrace::Input input{name != trace.dataNames.end() ? name->second
                                                          : fmt::format("[0x{:08X}]", step.address),
                            "from before this frame",
                            {}};
    for (const Region& region : regionsOf(trace.console)) {
        const std::uint32_t offset = region.offset + step.address - region.start;
        for (std::size_t i = step.address - region.start < region.size ? step.firstStore : 0; i-- > 0;) {
            if (const FrameTrace::Store& store = trace.stores[i]; offset - store.offset < store.size)
                return {input.name, store.step ? "" : "written by camscope", store.step};
        }
    }
    return input;
}

} // namespace

std::vector<std::uint8_t> FrameTrace::registersBefore(StepIndex step) const {
    std::vector<std::uint8_t> registers(registerBytes);
    for (const Change& change :
         std::span(changes).first(step < steps.size() ? steps[step].firstChange : changes.size()))
        std::memcpy(&registers[change.offset], &change.word, sizeof change.word);
    return registers;
}

std::vector<FrameTrace::Input> FrameTrace::inputsOf(StepIndex step) const {
    const DataFlow& operands = instructions.at(steps[step].pc).operands;
    const std::vector<std::uint8_t> registers = registersBefore(step);
    std::vector<Input> inputs;
    if (operands.access == DataFlow::Access::Load)
        inputs.push_back(loadedBy(*this, steps[step]));
    for (const std::string& name : operands.reads) {
        const RegisterInfo* info = findRegister(console, name);
        inputs.push_back(
            {name, info != nullptr ? info->textIn(registers) : "", producerOf(*this, name, step)});
    }
    return inputs;
}

std::optional<FrameTrace::StepIndex> FrameTrace::branchBefore(StepIndex step) const {
    const std::uint32_t call = steps[step].call;
    for (const StepIndex first = calls[call].site.value_or(0); step-- > first;) {
        if (steps[step].call == call && instructions.at(steps[step].pc).operands.isConditionalBranch)
            return step;
    }
    return std::nullopt;
}

std::vector<StepIndex> FrameTrace::stackAt(StepIndex step) const {
    std::vector<StepIndex> sites;
    for (auto site = calls[steps[step].call].site; site; site = calls[steps[*site].call].site)
        sites.push_back(*site);
    return sites;
}

std::optional<StepIndex> FrameTrace::stepFrom(StepIndex step, bool forward, int depth) const {
    while (forward ? ++step < steps.size() : step-- > 0) {
        if (depthAt(step) <= depth)
            return step;
    }
    return std::nullopt;
}

std::optional<StepIndex> FrameTrace::nearestRunOf(Address pc, StepIndex step) const {
    for (StepIndex distance = 0; distance < steps.size(); ++distance) {
        for (const StepIndex other : {step - distance, step + distance}) {
            if (other < steps.size() && steps[other].pc == pc)
                return other;
        }
    }
    return std::nullopt;
}

std::string FrameTrace::placeOf(Address pc) const {
    const auto& [start, function] = *functionAt(pc);
    return pc == start ? function.name : fmt::format("{}+0x{:x}", function.name, pc - start);
}

Explanation FrameTrace::explain(const Schema& schema) const {
    constexpr std::size_t maxLines = 300;
    Explanation rules;
    for (std::size_t i = 0; i < calls.size() && rules.size() < maxLines;) {
        const Call& call = calls[i];
        std::size_t count = 0;
        while (i < calls.size() && calls[i].name == call.name && calls[i].depth == call.depth &&
               calls[i].fields == call.fields) {
            ++i;
            ++count;
        }
        Rule& rule = rules.emplace_back(
            Rule{std::string(4 * static_cast<std::size_t>(std::min(call.depth, 16)), ' ') + call.name});
        rule.text +=
            std::string(call.isStub ? " (a stub)" : "") + (count > 1 ? fmt::format(", {} times", count) : "");
        rule.text += call.fields.empty() ? "" : " wrote " + listOf(call.fields, 12);
        for (const std::string& name : call.fields) {
            if (const Field* field = schema.find(name))
                rule.fields.push_back(field->id);
        }
    }
    if (rules.size() == maxLines)
        rules.push_back({"The Code tab has the rest of the frame."});
    if (!ending.empty())
        rules.push_back({ending});
    return rules;
}

} // namespace camscope::guest
