#pragma once

#include "core/emulator/call_stack.h"
#include "core/emulator/gekko/arithmetic.h"
#include "core/emulator/gekko/instruction.h"
#include "core/emulator/gekko/registers.h"
#include "core/emulator/memory.h"

namespace camscope::guest::gekko {

/// Executes the instructions that touch memory. As on the hardware, an integer may be misaligned, but a float
/// or a run of registers must start on a word.
class LoadStoreUnit {
public:
    LoadStoreUnit(Registers& registers, Memory& memory, const CallStack& calls)
        : m_registers(registers), m_memory(memory), m_calls(calls) {}

    /// A signed `T` has its sign extended.
    template <class T, std::endian Order = std::endian::big>
    void loadInteger(Instruction i) {
        const Address address = addressOf(i);
        m_registers.r[i.d()] = static_cast<T>(m_memory.load<std::make_unsigned_t<T>, Order>(address));
        update(i, address);
    }

    template <class T, std::endian Order = std::endian::big>
    void storeInteger(Instruction i) {
        const Address address = addressOf(i);
        m_memory.store<T, Order>(address, static_cast<T>(m_registers.r[i.d()]), writer());
        update(i, address);
    }

    void loadSingle(Instruction i);
    void loadDouble(Instruction i);
    void storeFloatWord(Instruction i, std::uint32_t word);
    void storeDouble(Instruction i);
    void loadQuantised(Instruction i);
    void storeQuantised(Instruction i);
    void loadMultiple(Instruction i);
    void storeMultiple(Instruction i);
    void loadString(Instruction i, bool countsInXer);
    void storeString(Instruction i, bool countsInXer);
    void zeroCacheBlock(Instruction i);

private:
    struct QuantisedAccess {
        Address address;
        Quantiser quantiser;
        bool isPair;
        bool updates;
    };

    struct StringAccess {
        Address address;
        std::uint32_t size;
    };

    static bool isIndexed(Instruction i) { return i.opcode() == 31; }

    std::uint32_t baseOf(Instruction i) const { return i.a() == 0 ? 0 : m_registers.r[i.a()]; }

    Address addressOf(Instruction i) const {
        return baseOf(i) + (isIndexed(i) ? m_registers.r[i.b()] : i.immediate());
    }

    /// The forms whose names have a `u` leave the address in rA.
    void update(Instruction i, Address address) {
        if (i.bit(isIndexed(i) ? 6 : 26))
            m_registers.r[i.a()] = address;
    }

    Writer writer() const { return {m_registers.pc, m_calls.caller()}; }

    template <class T>
    T load(Address address) const {
        return m_memory.load<T, std::endian::big>(address);
    }

    template <class T>
    void store(Address address, T value) {
        m_memory.store<T, std::endian::big>(address, value, writer());
    }

    QuantisedAccess quantisedAccess(Instruction i, bool isLoad) const;
    StringAccess stringAccess(Instruction i, bool countsInXer) const;

    Registers& m_registers;
    Memory& m_memory;
    const CallStack& m_calls;
};

} // namespace camscope::guest::gekko
