#include "core/emulator/trace/register_table.h"

#include "core/emulator/gekko/registers.h"
#include "core/emulator/mips/disassembler.h"
#include "core/emulator/r3000/state.h"
#include "core/emulator/r5900/state.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

namespace camscope::guest {
namespace {

using Form = RegisterInfo::Form;

/// Lists the members of `state`.
template <class State>
struct Lister {
    State state{};
    std::vector<RegisterInfo> list;

    void add(std::string name, const void* member, Form form) {
        const auto offset = static_cast<const char*>(member) - reinterpret_cast<const char*>(&state);
        list.push_back({std::move(name), static_cast<std::size_t>(offset), form});
    }

    void addAll(std::string_view prefix, const auto& members, Form form) {
        for (std::size_t i = 0; i < members.size(); ++i)
            add(fmt::format("{}{}", prefix, i), &members[i], form);
    }

    void addMipsCore(Form form) {
        for (std::size_t i = 1; i < state.r.size(); ++i)
            add(std::string(mipsRegisterNames[i]), &state.r[i], form);
        for (std::size_t i = 0; i < state.hiLo.size(); ++i) {
            add(i == 0 ? "hi" : "hi1", &state.hiLo[i].hi, form);
            add(i == 0 ? "lo" : "lo1", &state.hiLo[i].lo, form);
        }
    }
};

std::vector<RegisterInfo> listR3000() {
    Lister<r3000::State> lister;
    lister.addMipsCore(Form::Word);
    return lister.list;
}

std::vector<RegisterInfo> listR5900() {
    Lister<r5900::State> lister;
    const r5900::State& state = lister.state;
    lister.addMipsCore(Form::DoubleWord);
    lister.addAll("f", state.fpu.f, Form::Float);
    lister.add("facc", &state.fpu.accumulator, Form::Float);
    lister.add("fcc", &state.fpu.condition, Form::Byte);
    lister.addAll("vf", state.vu0.vf, Form::Vector);
    lister.addAll("vi", state.vu0.vi, Form::Half);
    lister.add("ACC", &state.vu0.accumulator, Form::Vector);
    lister.add("I", &state.vu0.i, Form::Float);
    lister.add("Q", &state.vu0.q, Form::Float);
    return lister.list;
}

std::vector<RegisterInfo> listGekko() {
    Lister<gekko::Registers> lister;
    const gekko::Registers& state = lister.state;
    lister.addAll("r", state.r, Form::Word);
    lister.add("lr", &state.lr, Form::Word);
    lister.add("ctr", &state.ctr, Form::Word);
    lister.add("xer", &state.xer, Form::Word);
    lister.addAll("cr", state.cr, Form::Byte);
    lister.addAll("f", state.slot0, Form::Double);
    lister.addAll("ps1 of f", state.slot1, Form::Float);
    return lister.list;
}

template <class T>
T valueAt(std::span<const std::uint8_t> registers, std::size_t offset, std::size_t size = sizeof(T)) {
    T value{};
    std::memcpy(&value, &registers[offset], size);
    return value;
}

} // namespace

std::size_t RegisterInfo::size() const {
    constexpr std::array<std::size_t, 7> sizes{1, 2, 4, 8, 4, 8, 16};
    return sizes.at(static_cast<std::size_t>(form));
}

std::uint32_t RegisterInfo::lowWordIn(std::span<const std::uint8_t> registers) const {
    return valueAt<std::uint32_t>(registers, offset, std::min<std::size_t>(size(), 4));
}

std::string RegisterInfo::textIn(std::span<const std::uint8_t> registers) const {
    const auto lane = [&](std::size_t i) { return valueAt<float>(registers, offset + 4 * i); };
    if (form == Form::Float)
        return fmt::to_string(lane(0));
    if (form == Form::Vector)
        return fmt::format("{}, {}, {}, {}", lane(0), lane(1), lane(2), lane(3));
    if (form == Form::Double) {
        const auto number = valueAt<double>(registers, offset);
        return static_cast<float>(number) == number ? fmt::to_string(static_cast<float>(number))
                                                    : fmt::to_string(number);
    }
    const auto word = static_cast<std::int32_t>(lowWordIn(registers));
    if (form == Form::DoubleWord && valueAt<std::int64_t>(registers, offset) != word)
        return fmt::format("0x{:016X}", valueAt<std::uint64_t>(registers, offset));
    // What is as large as an address is seldom wanted in decimal.
    return word > -10 && word < 10               ? fmt::to_string(word)
           : word > -0x100000 && word < 0x100000 ? fmt::format("{} (0x{:X})", word, lowWordIn(registers))
                                                 : fmt::format("0x{:08X}", lowWordIn(registers));
}

const std::vector<RegisterInfo>& registersOf(Console console) {
    static const std::vector r3000 = listR3000();
    static const std::vector r5900 = listR5900();
    static const std::vector gekko = listGekko();
    const Processor processor = infoOf(console).processor;
    return processor == Processor::R3000 ? r3000 : processor == Processor::R5900 ? r5900 : gekko;
}

const RegisterInfo* findRegister(Console console, std::string_view name) {
    const std::vector<RegisterInfo>& all = registersOf(console);
    const auto found = std::ranges::find(all, name, &RegisterInfo::name);
    return found == all.end() ? nullptr : &*found;
}

} // namespace camscope::guest
