#include "core/emulator/gekko/load_store_unit.h"

namespace camscope::guest::gekko {
namespace {

Address onWord(Address address) {
    if (address % 4 != 0)
        throw Trap{Trap::Cause::MisalignedAddress, address};
    return address;
}

} // namespace

void LoadStoreUnit::loadSingle(Instruction i) {
    const Address address = onWord(addressOf(i));
    const auto single = load<std::uint32_t>(address);
    m_registers.slot0[i.d()] = widened(single);
    m_registers.slot1[i.d()] = single;
    update(i, address);
}

void LoadStoreUnit::loadDouble(Instruction i) {
    const Address address = onWord(addressOf(i));
    m_registers.slot0[i.d()] = load<std::uint64_t>(address);
    update(i, address);
}

void LoadStoreUnit::storeFloatWord(Instruction i, std::uint32_t word) {
    const Address address = onWord(addressOf(i));
    store(address, word);
    update(i, address);
}

void LoadStoreUnit::storeDouble(Instruction i) {
    const Address address = onWord(addressOf(i));
    store(address, m_registers.slot0[i.d()]);
    update(i, address);
}

LoadStoreUnit::QuantisedAccess LoadStoreUnit::quantisedAccess(Instruction i, bool isLoad) const {
    const bool indexed = i.opcode() == 4;
    const unsigned gqrField = indexed ? 7 : 12;
    const Quantiser quantiser(m_registers.gqr[i.bits(gqrField, 3)] >> (isLoad ? 16U : 0U));
    if (quantiser.isReserved())
        throw Trap{Trap::Cause::UnknownInstruction};
    const Address address = baseOf(i) + (indexed ? m_registers.r[i.b()] : i.signedBits(12));
    return {.address = quantiser.isFloat() ? onWord(address) : address,
            .quantiser = quantiser,
            .isPair = !i.bit(gqrField + 3),
            .updates = i.bit(indexed ? 6 : 26)};
}

void LoadStoreUnit::loadQuantised(Instruction i) {
    const QuantisedAccess access = quantisedAccess(i, true);
    const std::uint32_t size = access.quantiser.size();
    const auto singleAt = [&](Address address) {
        return access.quantiser.toSingle(size == 4   ? load<std::uint32_t>(address)
                                         : size == 2 ? load<std::uint16_t>(address)
                                                     : load<std::uint8_t>(address));
    };
    const std::uint32_t first = singleAt(access.address);
    m_registers.slot1[i.d()] =
        access.isPair ? singleAt(access.address + size) : std::bit_cast<std::uint32_t>(1.0F);
    m_registers.slot0[i.d()] = widened(first);
    if (access.updates)
        m_registers.r[i.a()] = access.address;
}

void LoadStoreUnit::storeQuantised(Instruction i) {
    const QuantisedAccess access = quantisedAccess(i, false);
    const std::uint32_t size = access.quantiser.size();
    const auto storeAt = [&](Address address, std::uint32_t single) {
        const std::uint32_t stored = access.quantiser.toStored(single);
        if (size == 4)
            store(address, stored);
        else if (size == 2)
            store(address, static_cast<std::uint16_t>(stored));
        else
            store(address, static_cast<std::uint8_t>(stored));
    };
    storeAt(access.address, cutToSingle(m_registers.slot0[i.d()]));
    if (access.isPair)
        storeAt(access.address + size, m_registers.slot1[i.d()]);
    if (access.updates)
        m_registers.r[i.a()] = access.address;
}

void LoadStoreUnit::loadMultiple(Instruction i) {
    Address address = onWord(addressOf(i));
    for (std::uint32_t number = i.d(); number < 32; ++number, address += 4)
        m_registers.r[number] = load<std::uint32_t>(address);
}

void LoadStoreUnit::storeMultiple(Instruction i) {
    Address address = onWord(addressOf(i));
    for (std::uint32_t number = i.d(); number < 32; ++number, address += 4)
        store(address, m_registers.r[number]);
}

LoadStoreUnit::StringAccess LoadStoreUnit::stringAccess(Instruction i, bool countsInXer) const {
    if (countsInXer)
        return {addressOf(i), m_registers.xer & 0x7FU};
    return {baseOf(i), i.b() == 0 ? 32 : i.b()};
}

void LoadStoreUnit::loadString(Instruction i, bool countsInXer) {
    const auto [address, size] = stringAccess(i, countsInXer);
    for (std::uint32_t n = 0; n < size; ++n) {
        std::uint32_t& target = m_registers.r[(i.d() + n / 4) % 32];
        const std::uint32_t byte = load<std::uint8_t>(address + n);
        target = (n % 4 == 0 ? 0 : target) | byte << (24 - 8 * (n % 4));
    }
}

void LoadStoreUnit::storeString(Instruction i, bool countsInXer) {
    const auto [address, size] = stringAccess(i, countsInXer);
    for (std::uint32_t n = 0; n < size; ++n)
        store(address + n,
              static_cast<std::uint8_t>(m_registers.r[(i.d() + n / 4) % 32] >> (24 - 8 * (n % 4))));
}

void LoadStoreUnit::zeroCacheBlock(Instruction i) {
    const Address block = addressOf(i) & ~Address{31};
    for (Address into = 0; into < 32; into += 8)
        store(block + into, std::uint64_t{0});
}

} // namespace camscope::guest::gekko
