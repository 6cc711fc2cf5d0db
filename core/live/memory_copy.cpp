#include "core/live/memory_copy.h"

#include "core/base/text.h"

#include <algorithm>
#include <utility>

namespace camscope::live {
namespace {

bool covers(const MemoryBlock& block, Address address, std::size_t size) {
    return Address{address - block.address} + size <= block.bytes.size();
}

} // namespace

void MemoryCopy::refresh(std::initializer_list<MemoryCopy*> copies) {
    std::vector<MemoryBlock*> blocks;
    std::vector<bool> hadChanged;
    for (MemoryCopy* copy : copies) {
        // It stays true if the transport throws half-way.
        hadChanged.push_back(std::exchange(copy->m_hasChanged, true));
        copy->m_hasFetchedLate = false;
        for (Part& part : copy->m_parts) {
            part.previous = part.block;
            blocks.push_back(&part.block);
        }
    }
    if (!blocks.empty())
        (*copies.begin())->m_transport.read(blocks);

    const auto differs = [](const Part& part) {
        return part.block.isRead != part.previous.isRead || part.block.bytes != part.previous.bytes;
    };
    for (std::size_t i = 0; MemoryCopy * copy : copies)
        copy->m_hasChanged = hadChanged[i++] || std::ranges::any_of(copy->m_parts, differs);
}

bool MemoryCopy::read(Address address, std::span<std::uint8_t> bytes) {
    // A smaller read may succeed where a larger one failed.
    auto part = std::ranges::find_if(m_parts, [&](const Part& candidate) {
        const MemoryBlock& block = candidate.block;
        return covers(block, address, bytes.size()) && (block.isRead || block.bytes.size() == bytes.size());
    });
    if (part == m_parts.end()) {
        MemoryBlock block{address, std::vector<std::uint8_t>(bytes.size())};
        m_transport.read(std::array{&block});
        part = m_parts.insert(part, {std::move(block)});
        m_hasFetchedLate = m_hasChanged = true;
    }
    part->isUsed = true;
    if (part->block.isRead)
        std::copy_n(part->block.bytes.begin() + (address - part->block.address), bytes.size(), bytes.begin());
    return part->block.isRead;
}

bool MemoryCopy::write(Address address, std::span<const std::uint8_t> bytes) {
    return m_transport.write(address, bytes);
}

void MemoryCopy::overlay(Address address, std::span<const std::uint8_t> bytes) {
    for (Part& part : m_parts) {
        if (covers(part.block, address, bytes.size()))
            std::ranges::copy(bytes, part.block.bytes.begin() + (address - part.block.address));
    }
    m_hasChanged = true;
}

void MemoryCopy::settle() {
    std::erase_if(m_parts, [](const Part& part) { return !part.isUsed; });
    for (Part& part : m_parts)
        part.isUsed = false;
    m_hasChanged = false;
}

std::string gameIdOf(Console console, guest::AddressSpace& memory) {
    const auto header = infoOf(console).discHeader;
    std::array<std::uint8_t, 6> id{};
    if (!header || !memory.read(*header, id))
        return {};
    std::string text;
    for (const std::uint8_t byte : std::span(id.begin(), std::ranges::find(id, 0)))
        text += byte < 0x80 ? static_cast<char>(byte) : '?';
    return printable(text);
}

} // namespace camscope::live
