#include "core/formats/melee/disc/image.h"

#include "camscope/base/error.h"
#include "core/formats/melee/byte_view.h"
#include "core/formats/melee/disc/rvz.h"

#include <fmt/format.h>

#include <vector>
#include <zlib.h>

namespace camscope::melee {
namespace {

enum class Container : std::uint8_t { None, Iso, Ciso, Gcz, Rvz, Wia, Wbfs, WiiIso };

Container containerOf(std::string_view start) {
    // A log's header may begin with these letters too, but has no zeros.
    if (start.size() < 0x20 || start.find('\0') == std::string_view::npos)
        return Container::None;
    for (const auto& [magic, container] : {std::pair{"CISO", Container::Ciso},
                                           {"\x01\xC0\x0B\xB1", Container::Gcz},
                                           {"RVZ\x01", Container::Rvz},
                                           {"WIA\x01", Container::Wia},
                                           {"WBFS", Container::Wbfs}}) {
        if (start.starts_with(magic))
            return container;
    }
    if (ByteView(start).u32(0x1C) == 0xC2339F3D)
        return Container::Iso;
    return ByteView(start).u32(0x18) == 0x5D1C9EA3 ? Container::WiiIso : Container::None;
}

class IsoImage final : public DiscImage {
public:
    explicit IsoImage(InputFile file) : DiscImage(std::move(file)) { setSize(storedSize()); }

private:
    Block blockAt(std::uint64_t offset) const override {
        constexpr std::uint64_t blockBytes = 1U << 16U;
        return {offset, stored(offset, std::min(blockBytes, size() - offset))};
    }
};

/// Leaves out the blocks that are all zeros.
class CisoImage final : public DiscImage {
public:
    explicit CisoImage(InputFile file) : DiscImage(std::move(file)) {
        constexpr std::size_t headerBytes = 0x8000;
        const std::string header = stored(0, headerBytes);
        m_blockBytes = ByteView(header).little<std::uint32_t>(4);
        requireBlockSize(m_blockBytes, 4);
        std::uint64_t next = headerBytes;
        for (const char isStored : std::string_view(header).substr(8))
            m_places.push_back(isStored != 0 ? std::exchange(next, next + m_blockBytes) : zeros);
        // The last block ends with the disc, and so may be short.
        if (next > headerBytes)
            requireStored(next - m_blockBytes + 1);
        setSize(std::min(maxBytes, std::uint64_t{m_blockBytes} * m_places.size()));
    }

private:
    static constexpr std::uint64_t zeros = 0;

    Block blockAt(std::uint64_t offset) const override {
        const std::uint64_t place = m_places[offset / m_blockBytes];
        const std::uint64_t skipped = offset % m_blockBytes;
        const std::uint64_t rest = m_blockBytes - skipped;
        if (place == zeros)
            return {offset, std::string(rest, '\0')};
        requireStored(place + skipped + 1);
        return {offset, stored(place + skipped, std::min(rest, storedSize() - place - skipped))};
    }

    std::uint32_t m_blockBytes = 0;
    std::vector<std::uint64_t> m_places;
};

/// Each block is plain or a zlib stream, and has a checksum.
class GczImage final : public DiscImage {
public:
    explicit GczImage(InputFile file) : DiscImage(std::move(file)) {
        const std::string bytes = stored(0, headerBytes);
        const ByteView header(bytes);
        m_dataBytes = header.little<std::uint64_t>(0x08);
        setSize(header.little<std::uint64_t>(0x10));
        m_blockBytes = header.little<std::uint32_t>(0x18);
        m_count = header.little<std::uint32_t>(0x1C);
        requireBlockSize(m_blockBytes, 0x18);
        if (m_count * m_blockBytes < size())
            throw Error("offset 0x1C: the image has too few blocks for its disc");
        requireStored(dataStart() + std::min(m_dataBytes, 2 * maxBytes));
    }

private:
    static constexpr std::uint64_t headerBytes = 0x20;
    static constexpr std::uint64_t plainBit = std::uint64_t{1} << 63U;

    std::uint64_t dataStart() const { return headerBytes + 12 * m_count; }

    std::uint64_t entryOf(std::uint64_t block) const {
        return block == m_count ? m_dataBytes
                                : ByteView(stored(headerBytes + 8 * block, 8)).little<std::uint64_t>(0);
    }

    Block blockAt(std::uint64_t offset) const override {
        const std::uint64_t block = offset / m_blockBytes;
        const std::uint64_t entry = entryOf(block);
        const std::uint64_t from = entry & ~plainBit;
        const std::uint64_t count = (entryOf(block + 1) & ~plainBit) - from;
        const auto damaged = [&] {
            return Error(fmt::format("offset 0x{:X}: block {} is damaged", dataStart() + from, block));
        };
        if (from > m_dataBytes || count > compressBound(m_blockBytes))
            throw damaged();

        std::string packed = stored(dataStart() + from, count);
        const auto* input = reinterpret_cast<const Bytef*>(packed.data());
        const std::string sum = stored(headerBytes + 8 * m_count + 4 * block, 4);
        if (adler32_z(1, input, count) != ByteView(sum).little<std::uint32_t>(0))
            throw damaged();
        if ((entry & plainBit) != 0)
            return {block * m_blockBytes, std::move(packed)};
        std::string bytes(m_blockBytes, '\0');
        auto length = static_cast<uLongf>(m_blockBytes);
        if (uncompress(reinterpret_cast<Bytef*>(bytes.data()), &length, input, static_cast<uLong>(count)) !=
            Z_OK)
            throw damaged();
        bytes.resize(length);
        return {block * m_blockBytes, std::move(bytes)};
    }

    std::uint64_t m_dataBytes = 0;
    std::uint32_t m_blockBytes = 0;
    std::uint64_t m_count = 0;
};

} // namespace

std::string DiscImage::read(std::uint64_t offset, std::size_t count) {
    if (offset > m_size || count > m_size - offset)
        throw Error(
            fmt::format("the image is cut off: its disc ends at 0x{:X}, before the {} bytes at 0x{:X}",
                        m_size, count, offset));
    const auto holds = [&](std::uint64_t at) { return at - m_last.start < m_last.bytes.size(); };
    std::string bytes;
    while (bytes.size() < count) {
        const std::uint64_t at = offset + bytes.size();
        if (!holds(at))
            m_last = blockAt(at);
        if (!holds(at))
            throw Error(fmt::format("the image is damaged: no block holds offset 0x{:X} of its disc", at));
        bytes.append(m_last.bytes, at - m_last.start, count - bytes.size());
    }
    return bytes;
}

void DiscImage::setSize(std::uint64_t size) {
    if (size > maxBytes)
        throw Error(fmt::format("its disc is past the limit of {} GiB", maxBytes >> 30U));
    m_size = size;
}

void DiscImage::requireBlockSize(std::uint32_t size, std::uint64_t fieldOffset) {
    constexpr std::uint32_t minBlockBytes = 512;
    if (size < minBlockBytes || size > maxBlockBytes)
        throw Error(
            fmt::format("offset 0x{:X}: a block size of {} is outside the limits of {} bytes and {} MiB",
                        fieldOffset, size, minBlockBytes, maxBlockBytes >> 20U));
}

std::string DiscImage::stored(std::uint64_t offset, std::size_t count) const {
    requireStored(std::min(offset, 2 * maxBytes) + count);
    std::string bytes = m_file.bytesAt(offset, count);
    if (bytes.size() < count)
        throw Error(fmt::format("offset 0x{:X}: it cannot be read", offset + bytes.size()));
    return bytes;
}

void DiscImage::requireStored(std::uint64_t end) const {
    if (end > storedSize())
        throw Error(fmt::format("offset 0x{:X}: the image is cut off here; it should reach 0x{:X} at least",
                                storedSize(), end));
}

bool isDiscImage(std::string_view start) {
    return containerOf(start) != Container::None;
}

std::unique_ptr<DiscImage> openDiscImage(InputFile file) {
    const Container container = containerOf(file.peek(512));
    if (container != Container::None && file.size() == 0)
        throw Error("a disc image cannot be read from a pipe");
    switch (container) {
    case Container::Iso:
        return std::make_unique<IsoImage>(std::move(file));
    case Container::Ciso:
        return std::make_unique<CisoImage>(std::move(file));
    case Container::Gcz:
        return std::make_unique<GczImage>(std::move(file));
    case Container::Rvz:
        return openRvz(std::move(file));
    case Container::Wia:
    case Container::Wbfs:
        throw Error(fmt::format("{} images are not read; Dolphin can convert it to RVZ or ISO",
                                container == Container::Wia ? "WIA" : "WBFS"));
    case Container::WiiIso:
        throw Error("offset 0x18: this is a Wii disc, not Melee");
    case Container::None:
        break;
    }
    throw Error("offset 0x0: this is not a disc image");
}

} // namespace camscope::melee
