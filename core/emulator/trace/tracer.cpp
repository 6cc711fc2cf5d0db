#include "core/emulator/trace/tracer.h"

#include "core/base/text.h"
#include "core/emulator/processors.h"
#include "core/emulator/trace/register_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <unordered_map>
#include <utility>

namespace camscope::guest {
namespace {

constexpr Address maxFunctionBytes = 0x10000;

class Tracer {
public:
    explicit Tracer(GuestRunner& runner)
        : m_runner(runner), m_machine(runner.machine()), m_registers(m_machine.cpu().registers().size()) {
        m_trace.console = m_machine.console();
        m_trace.registerBytes = m_registers.size();
        m_machine.watch([this](bool isStub) { addStep(isStub); });
    }
    Tracer(const Tracer&) = delete;
    Tracer& operator=(const Tracer&) = delete;
    ~Tracer() { m_machine.watch(nullptr); }

    FrameTrace finish(const SourceLines& sourceLines, const std::string& stop) && {
        noteRegisters();
        if (!stop.empty())
            m_trace.ending = "The guest stopped here: " + stop;
        locateFields();
        addStores();
        nameData();
        addFunctions(sourceLines);
        return std::move(m_trace);
    }

private:
    /// An instruction that has run, as the next step at its address needs it.
    struct Known {
        FrameTrace::Instruction* instruction = nullptr;
        std::vector<const RegisterInfo*> addressParts{};
    };

    FrameTrace::Instruction& listInstruction(Address pc) {
        const auto [entry, isNew] = m_trace.instructions.try_emplace(pc);
        if (isNew) {
            const auto listed = listingAround(m_trace.console, m_machine.memory(), pc, 0, 0);
            entry->second.text = listed.empty() ? "(no memory)" : listed.front().text;
            entry->second.operands = dataFlowOf(m_trace.console, entry->second.text);
        }
        return entry->second;
    }

    const Known& knownAt(Address pc, bool isStub) {
        Known& known = m_known[pc];
        if (known.instruction == nullptr) {
            known.instruction = &listInstruction(pc);
            if (isStub)
                *known.instruction = {"(a stub of the profile's stands in for this function)", {}};
            for (const std::string& name : known.instruction->operands.addressParts)
                known.addressParts.push_back(findRegister(m_trace.console, name));
            std::erase(known.addressParts, nullptr);
        }
        return known;
    }

    void noteRegisters() {
        constexpr std::uint32_t blockBytes = 64;
        const std::span<const std::uint8_t> now = m_machine.cpu().registers();
        for (std::uint32_t block = 0; block < now.size(); block += blockBytes) {
            const std::size_t size = std::min<std::size_t>(blockBytes, now.size() - block);
            if (std::memcmp(&now[block], &m_registers[block], size) == 0)
                continue;
            for (std::uint32_t offset = block; offset < block + size; offset += 4) {
                if (std::memcmp(&now[offset], &m_registers[offset], 4) != 0)
                    std::memcpy(&m_trace.changes.emplace_back(FrameTrace::Change{offset}).word, &now[offset],
                                4);
            }
            std::memcpy(&m_registers[block], &now[block], size);
        }
    }

    std::string nameOf(Address address) const {
        const std::string symbol = m_machine.symbols().describe(address);
        return symbol.empty() ? fmt::format("0x{:08X}", address) : symbol;
    }

    /// A MIPS call's site is the step before its delay slot.
    void followCalls(Address pc, bool isStub) {
        const std::size_t depth = m_machine.cpu().calls().depth();
        if (std::exchange(m_hostCalls, m_machine.callCount()) != m_hostCalls)
            m_open.clear();
        m_open.resize(std::min(m_open.size(), depth + 1));
        if (m_open.size() > depth && !isStub)
            return;
        m_open.resize(std::min(m_open.size(), depth));
        const auto site = m_open.empty()
                              ? std::nullopt
                              : std::optional(static_cast<FrameTrace::StepIndex>(
                                    m_trace.steps.size() -
                                    (infoOf(m_trace.console).processor == Processor::Gekko ? 1 : 2)));
        m_trace.calls.push_back({nameOf(pc), site, static_cast<int>(m_open.size()), isStub});
        m_open.push_back(static_cast<std::uint32_t>(m_trace.calls.size() - 1));
    }

    void addStep(bool isStub) {
        if (m_trace.steps.size() == FrameTrace::maxSteps) {
            if (m_trace.ending.empty())
                m_trace.ending =
                    "The frame goes on past the limit of 1,000,000 instructions that can be shown.";
            return;
        }
        const Address pc = m_machine.cpu().pc();
        noteRegisters();
        followCalls(pc, isStub);
        const Known& known = knownAt(pc, isStub);
        ++known.instruction->runs;
        Address address = known.instruction->operands.offset;
        for (const RegisterInfo* part : known.addressParts)
            address += part->lowWordIn(m_registers);
        m_trace.steps.push_back({pc, m_open.back(), static_cast<std::uint32_t>(m_trace.changes.size()),
                                 static_cast<std::uint32_t>(m_machine.memory().log().size()), address});
    }

    void locateFields() {
        const FieldMap& map = m_runner.map();
        Memory& memory = m_machine.memory();
        const Layout layout = m_runner.layout();
        for (std::size_t i = 0; i < map.all().size(); ++i) {
            const auto address = map.locate(i, layout, memory);
            if (const auto offset = address ? memory.offsetOf(*address, 1) : std::nullopt)
                m_fields.emplace(*offset, map.all()[i].name);
        }
    }

    void addStores() {
        std::size_t next = 0;
        for (const Write& write : m_machine.memory().log()) {
            while (next < m_trace.steps.size() && m_trace.steps[next].firstStore <= m_trace.stores.size())
                ++next;
            FrameTrace::Store& store =
                m_trace.stores.emplace_back(FrameTrace::Store{write.offset, write.size, {}});
            if (next == 0 || write.writer.pc != m_trace.steps[next - 1].pc)
                continue;
            store.step = static_cast<FrameTrace::StepIndex>(next - 1);
            std::vector<std::string>& written = m_trace.calls[m_trace.steps[next - 1].call].fields;
            for (auto field = m_fields.lower_bound(write.offset);
                 field != m_fields.lower_bound(write.offset + write.size); ++field) {
                if (std::ranges::count(written, field->second) == 0)
                    written.push_back(field->second);
            }
        }
    }

    void nameData() {
        for (const FrameTrace::Step& step : m_trace.steps) {
            FrameTrace::Instruction& instruction = *m_known[step.pc].instruction;
            if (instruction.operands.access == DataFlow::Access::None)
                continue;
            const auto [entry, isNew] = m_trace.dataNames.try_emplace(step.address);
            if (isNew) {
                const auto field =
                    m_fields.find(m_machine.memory().offsetOf(step.address, 1).value_or(UINT32_MAX));
                entry->second =
                    field != m_fields.end() ? field->second : m_machine.symbols().describe(step.address);
            }
            if (instruction.note.empty())
                instruction.note = entry->second;
        }
        std::erase_if(m_trace.dataNames, [](const auto& entry) { return entry.second.empty(); });
    }

    /// The symbol that has `pc`. With none, it is what ran from there on, with the short stretches that did
    /// not.
    std::pair<Address, Address> extentFrom(Address pc) const {
        constexpr Address longestSkip = 0x100;
        const Symbols& symbols = m_machine.symbols();
        const Symbol* symbol = symbols.containing(pc);
        const auto isEntry = [&](Address address) {
            return std::ranges::count(m_trace.calls, nameOf(address), &FrameTrace::Call::name) > 0;
        };
        Address end = pc + 4;
        if (symbol == nullptr) {
            for (auto next = m_trace.instructions.upper_bound(pc);
                 next != m_trace.instructions.end() && next->first - end < longestSkip &&
                 symbols.containing(next->first) == nullptr && !isEntry(next->first);
                 ++next)
                end = next->first + 4;
            return {pc, end};
        }
        while (end - pc < maxFunctionBytes && symbols.containing(end) == symbol)
            end += 4;
        const Address start = pc - std::min((pc - symbol->address) & ~Address{3}, maxFunctionBytes);
        return {m_trace.functions.empty() ? start : std::max(start, m_trace.functions.rbegin()->second.end),
                end};
    }

    void addFunctions(const SourceLines& sourceLines) {
        for (auto next = m_trace.instructions.begin(); next != m_trace.instructions.end();) {
            const Address pc = next->first;
            const auto [start, end] =
                m_runner.isStub(pc) || pc % 4 != 0 ? std::pair(pc, pc + 1) : extentFrom(pc);
            m_trace.functions[start] = {nameOf(start), end};
            for (Address address = start; address - start < end - start; address += 4) {
                FrameTrace::Instruction& instruction = listInstruction(address);
                if (const auto target = instruction.operands.target)
                    instruction.note = m_machine.symbols().describe(*target);
            }
            for (auto& [address, line] : sourceLines.within(start, end))
                listInstruction(address & ~Address{3}).source = std::move(line);
            next = m_trace.instructions.upper_bound(end - 1);
        }
    }

    GuestRunner& m_runner;
    Machine& m_machine;
    FrameTrace m_trace;
    std::vector<std::uint8_t> m_registers;
    std::unordered_map<Address, Known> m_known;
    std::vector<std::uint32_t> m_open; ///< The calls that have not returned.
    std::uint64_t m_hostCalls = 0;
    std::multimap<std::uint32_t, std::string> m_fields; ///< By their offsets in memory.
};

} // namespace

FrameTrace traceFrame(GuestRunner& runner, FrameIndex frame, const SourceLines& sourceLines) {
    Tracer tracer(runner);
    std::string stop;
    try {
        runner.runFrame(frame);
    } catch (const Error& error) {
        stop = error.what();
    }
    return std::move(tracer).finish(sourceLines, stop);
}

} // namespace camscope::guest
