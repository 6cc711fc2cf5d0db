#include "core/emulator/machine.h"

#include "core/emulator/processors.h"

#include <fmt/format.h>

#include <algorithm>

namespace camscope::guest {
namespace {

/// The log's size is looked at after this many instructions.
constexpr std::uint64_t sliceLength = 16'384;

/// Leaves room above for what a callee may write into its caller's frame.
constexpr Address stackBelow(Address end) {
    return (end - 0x100) & ~Address{0xF};
}

Address defaultStack(Console console) {
    const Region ram = infoOf(console).ram();
    return stackBelow(ram.start + ram.size);
}

/// The default stack, unless the program occupies it. Then it is the top of the longest free stretch of RAM.
Address stackBeside(const Program& program, const Memory& memory) {
    constexpr std::uint32_t ample = 0x10000;
    const Region ram = infoOf(program.console).ram();
    std::vector<std::pair<std::uint32_t, std::uint32_t>> used{{ram.size, ram.size}};
    for (const Segment& segment : program.segments) {
        if (const auto offset = memory.offsetOf(segment.address, segment.size); offset && *offset < ram.size)
            used.emplace_back(*offset, *offset + segment.size);
    }
    std::ranges::sort(used);

    Address stack = defaultStack(program.console);
    std::uint32_t longest = 0x100;
    std::uint32_t freeFrom = 0;
    for (const auto& [start, end] : used) {
        const std::uint32_t room = start - std::min(start, freeFrom);
        if (room > longest || (start == ram.size && room >= ample)) {
            longest = room;
            stack = stackBelow(ram.start + start);
        }
        freeFrom = std::max(freeFrom, end);
    }
    return stack;
}

std::string placeOf(Address address, const Symbols& symbols) {
    const std::string symbol = symbols.describe(address);
    return symbol.empty() ? fmt::format("0x{:08X}", address) : fmt::format("0x{:08X} ({})", address, symbol);
}

} // namespace

std::span<const std::uint8_t> StubCall::read(Address address, std::uint32_t size) {
    if (size == 0)
        return {};
    const auto offset = m_memory.offsetOf(address, size);
    if (!offset)
        throw Trap{Trap::Cause::UnmappedAddress, address};
    charge(size);
    return m_memory.bytes().subspan(*offset, size);
}

void StubCall::write(Address address, std::span<const std::uint8_t> bytes) {
    // `bytes` may point into the guest memory that is being overwritten.
    const std::vector<std::uint8_t> copy(bytes.begin(), bytes.end());
    if (!copy.empty() && !m_memory.write(address, copy, {m_cpu.pc(), m_cpu.returnAddress()}))
        throw Trap{Trap::Cause::UnmappedAddress, address};
    charge(copy.size());
}

void StubCall::charge(std::size_t bytes) {
    m_budget -= std::min<std::uint64_t>(m_budget, (bytes + 7) / 8);
}

Machine::Machine(Console console, FloatMode floatMode)
    : m_console(console), m_memory(std::make_unique<Memory>(regionsOf(console))),
      m_cpu(makeCpu(console, *m_memory, floatMode)), m_bases{.stack = defaultStack(console)} {
    m_exits.add(0);
    if (const auto tables = infoOf(console).biosTables; !tables.empty()) {
        for (const Address table : tables)
            stub(table, [](StubCall&) -> CallResult { throw Trap{Trap::Cause::SystemCall}; });
        stub(tables.front(), ps1BiosCall);
    }
}

void Machine::load(const Program& program) {
    if (program.console != m_console)
        throw Error(fmt::format("is a {} program, not a {} one", nameOf(program.console), nameOf(m_console)));
    program.copyInto(*m_memory);
    if (program.bases.stack != 0)
        m_bases.stack = program.bases.stack;
    else if (m_bases.stack == defaultStack(m_console))
        m_bases.stack = stackBeside(program, *m_memory);
    if (program.bases.smallData != 0)
        m_bases.smallData = program.bases.smallData;
    if (program.bases.smallData2 != 0)
        m_bases.smallData2 = program.bases.smallData2;
    addSymbols(program.symbols);
}

void Machine::addSymbols(const Symbols& symbols) {
    m_symbols.add(symbols);
    fillInBases(m_bases, m_console, symbols);
}

void Machine::stub(Address address, Stub stub) {
    m_exits.add(address);
    m_stubs[withoutMirror(address)] = std::move(stub);
}

CallOutcome Machine::call(Address function, const CallArguments& arguments, std::uint64_t budget) {
    try {
        ++m_callCount;
        m_cpu->calls().clear();
        m_cpu->enter(function, arguments, m_bases);
        const std::uint64_t instructions = runToReturn(budget);
        return {m_cpu->result(), instructions};
    } catch (const Trap& trap) {
        throw stopFor(trap);
    }
}

std::uint64_t Machine::runToReturn(std::uint64_t budget) {
    std::vector<Write>& log = m_memory->log();
    const std::size_t maxWrites = log.size() + maxWritesInCall;
    std::uint64_t left = budget;
    while (m_cpu->pc() != returnSentinel) {
        // The PlayStations have RAM at 0, so a jump there would run its zeros as no-ops instead of stopping.
        if (m_cpu->pc() == 0)
            throw stopHere(Stop::Cause::UnmappedAddress, "jump to a null pointer", 0);
        if (left == 0)
            throw stopHere(Stop::Cause::EndlessLoop,
                           fmt::format("endless loop: the budget of {} instructions ran out", budget));
        if (log.size() > maxWrites)
            throw stopHere(Stop::Cause::EndlessLoop,
                           fmt::format("endless loop: one call made over {} stores", maxWritesInCall));
        runSlice(left);
        if (m_discardsWrites)
            log.clear();
    }
    return budget - left;
}

/// Runs the stub at the PC, or else guest code until the host may be needed.
void Machine::runSlice(std::uint64_t& budget) {
    const auto found = m_stubs.find(withoutMirror(m_cpu->pc()));
    if (m_watcher)
        m_watcher(found != m_stubs.end());
    if (found != m_stubs.end()) {
        --budget;
        StubCall call(*m_cpu, *m_memory, budget);
        m_cpu->returnWith(found->second(call));
        m_cpu->calls().noteReturn();
        return;
    }
    std::uint64_t slice = m_watcher ? 1 : std::min(budget, sliceLength);
    budget -= slice;
    m_cpu->run(m_exits, slice);
    budget += slice;
}

Address Machine::withoutMirror(Address address) const {
    const Region ram = infoOf(m_console).ram();
    const auto offset = m_memory->offsetOf(address, 1);
    return offset && *offset < ram.size ? ram.start + *offset : address;
}

Stop Machine::stopFor(const Trap& trap) const {
    const bool isFetch = trap.address == m_cpu->pc();
    const auto badAddress = [&](Stop::Cause cause, std::string_view kind) {
        return stopHere(cause,
                        isFetch ? fmt::format("jump to {} code", kind)
                                : fmt::format("{} address 0x{:08X}", kind, trap.address),
                        trap.address);
    };
    switch (trap.cause) {
    case Trap::Cause::UnmappedAddress:
        return badAddress(Stop::Cause::UnmappedAddress, "unmapped");
    case Trap::Cause::MisalignedAddress:
        return badAddress(Stop::Cause::MisalignedAddress, "misaligned");
    case Trap::Cause::Overflow:
        return stopHere(Stop::Cause::Overflow, "integer overflow");
    case Trap::Cause::Break:
        return stopHere(Stop::Cause::Break, "break or trap");
    case Trap::Cause::SystemCall:
        if (!infoOf(m_console).biosTables.empty() && m_stubs.contains(withoutMirror(m_cpu->pc())))
            return stopHere(Stop::Cause::SystemCall,
                            fmt::format("system call: BIOS routine 0x{:02X}",
                                        m_cpu->integerRegister(ps1BiosNumberRegister)));
        return stopHere(Stop::Cause::SystemCall, "system call");
    case Trap::Cause::UnknownInstruction:
        break;
    }
    return stopHere(Stop::Cause::UnknownInstruction, "unknown instruction");
}

Stop Machine::stopHere(Stop::Cause cause, const std::string& reason, std::optional<Address> address) const {
    Stop::Details details{cause, m_cpu->pc(), m_cpu->calls().caller(), address,
                          m_symbols.describe(m_cpu->pc())};
    std::string message = fmt::format("{} at PC {}", reason, placeOf(details.pc, m_symbols));

    const bool isCode =
        details.pc != 0 && details.pc % 4 == 0 && !m_stubs.contains(withoutMirror(details.pc));
    const auto listing = listingAround(m_console, *m_memory, details.pc, 0, 0);
    if (isCode && !listing.empty()) {
        details.disassembly = listing.front().text;
        message += ": " + details.disassembly;
    }
    constexpr std::size_t maxCallers = 12;
    const std::vector<Address> callers = m_cpu->calls().callers();
    for (std::size_t i = 0; i < std::min(callers.size(), maxCallers); ++i)
        message += (i == 0 ? "; return address " : ", then ") + placeOf(callers[i], m_symbols);
    if (callers.size() > maxCallers)
        message += fmt::format(", and {} more", callers.size() - maxCallers);
    return {message, std::move(details)};
}

} // namespace camscope::guest
