#include "core/formats/melee/disc/rvz.h"

#include "camscope/base/error.h"
#include "core/formats/melee/byte_view.h"

#include <fmt/format.h>

#include <array>
#include <zstd.h>

namespace camscope::melee {
namespace {

constexpr std::size_t seedWords = 17;
constexpr std::uint64_t sectorBytes = 0x8000;
constexpr std::uint32_t topBit = 1U << 31U;

/// Expands a chunk that is stored as runs of literal bytes and of junk.
std::string expandRuns(ByteView runs, std::uint64_t discOffset, std::size_t size) {
    std::string bytes;
    for (std::size_t at = 0; at < runs.size();) {
        const std::uint32_t head = runs.u32(at);
        const std::size_t length = head & ~topBit;
        const bool isJunk = (head & topBit) != 0;
        if (length > size - bytes.size())
            throw Error("a run is longer than its chunk");
        const std::string_view data = runs.slice(at + 4, isJunk ? 4 * seedWords : length);
        if (!isJunk)
            bytes += data;
        else if (length > 0)
            bytes += generateJunk(data, (discOffset + bytes.size()) % sectorBytes, length);
        at += 4 + data.size();
    }
    return bytes;
}

class RvzImage final : public DiscImage {
public:
    explicit RvzImage(InputFile file) : DiscImage(std::move(file)) {
        const std::string bytes = stored(0, 0x124);
        const ByteView header(bytes);
        if (header.u32(0x08) > 0x01000000)
            throw Error("offset 0x8: this RVZ is of a newer version than camscope reads");
        requireStored(header.u64(0x2C));
        if (header.u32(0x48) != 1)
            throw Error("offset 0x48: this is not a GameCube disc, so it is not Melee");
        readMethod(header.u32(0x4C));
        m_chunkBytes = header.u32(0x54);
        requireBlockSize(m_chunkBytes, 0x54);
        setSize(header.u64(0x24));
        m_discHeader = header.slice(0x58, 0x80);
        m_ranges = readTable(header, 0xFC, rangeBytes);
        m_groups = readTable(header, 0x10C, groupBytes);
    }

private:
    static constexpr std::size_t rangeBytes = 24;
    static constexpr std::size_t groupBytes = 12;

    void readMethod(std::uint32_t method) {
        constexpr std::array names{"", "Purge", "bzip2", "LZMA", "LZMA2"};
        m_isCompressed = method == 5;
        if (method != 0 && !m_isCompressed)
            throw Error(fmt::format("offset 0x4C: an RVZ that is compressed with {} is not read; Dolphin can "
                                    "convert it to Zstandard",
                                    method < names.size() ? names[method] : "an unknown method"));
    }

    std::string readTable(ByteView header, std::size_t field, std::size_t entryBytes) const {
        const std::uint32_t count = header.u32(field);
        if (count > maxBytes / sectorBytes)
            throw Error(fmt::format("offset 0x{:X}: no disc needs a table of {} entries", field, count));
        const std::uint64_t place = header.u64(field + 4);
        return within("the table at offset " + offsetText(place), [&] {
            return unpack(place, header.u32(field + 12), m_isCompressed, count * entryBytes);
        });
    }

    /// The `size` bytes that are stored in `count` at `place`.
    std::string unpack(std::uint64_t place, std::size_t count, bool isCompressed, std::size_t size) const {
        if (!isCompressed && count == size)
            return stored(place, size);
        if (!isCompressed || count > ZSTD_compressBound(size))
            throw Error("it is damaged: its size is wrong");
        const std::string packed = stored(place, count);
        std::string bytes(size, '\0');
        if (ZSTD_decompress(bytes.data(), size, packed.data(), count) != size)
            throw Error("it is damaged: it does not decompress");
        return bytes;
    }

    Block blockAt(std::uint64_t offset) const override {
        if (offset < m_discHeader.size())
            return {0, m_discHeader};
        const ByteView ranges(m_ranges);
        for (std::size_t at = 0; at < ranges.size(); at += rangeBytes) {
            const std::uint64_t start = ranges.u64(at) / sectorBytes * sectorBytes;
            const std::uint64_t end = ranges.u64(at) + ranges.u64(at + 8);
            if (offset < start || offset >= end)
                continue;
            const std::uint64_t index = (offset - start) / m_chunkBytes;
            const std::uint64_t group = ranges.u32(at + 16) + index;
            if (index >= ranges.u32(at + 20) || group >= m_groups.size() / groupBytes)
                break;
            const std::uint64_t from = start + index * m_chunkBytes;
            Block chunk{from, readChunk(group, from, std::min<std::uint64_t>(m_chunkBytes, end - from))};
            if (from == 0)
                chunk.bytes.replace(0, m_discHeader.size(), m_discHeader);
            return chunk;
        }
        return {};
    }

    std::string readChunk(std::uint64_t group, std::uint64_t discOffset, std::size_t size) const {
        const ByteView entry(ByteView(m_groups).slice(group * groupBytes, groupBytes));
        const std::uint64_t place = std::uint64_t{4} * entry.u32(0);
        const std::size_t count = entry.u32(4) & ~topBit;
        const bool isCompressed = m_isCompressed && (entry.u32(4) & topBit) != 0;
        const std::size_t runBytes = entry.u32(8);
        if (count == 0)
            return std::string(size, '\0');
        return within("the chunk at offset " + offsetText(place), [&] {
            if (runBytes == 0)
                return unpack(place, count, isCompressed, size);
            if (runBytes > 2 * std::size_t{m_chunkBytes})
                throw Error("it is damaged: its runs are far longer than it is");
            return expandRuns(ByteView(unpack(place, count, isCompressed, runBytes)), discOffset, size);
        });
    }

    bool m_isCompressed = false;
    std::uint32_t m_chunkBytes = 0;
    std::string m_discHeader;
    std::string m_ranges;
    std::string m_groups;
};

} // namespace

std::unique_ptr<DiscImage> openRvz(InputFile file) {
    return std::make_unique<RvzImage>(std::move(file));
}

std::string generateJunk(std::string_view seed, std::size_t skipped, std::size_t count) {
    // A lagged Fibonacci generator.
    std::array<std::uint32_t, 521> w{};
    for (std::size_t i = 0; i < w.size(); ++i)
        w[i] = i < seedWords ? ByteView(seed).u32(4 * i) : (w[i - 17] << 23U) ^ (w[i - 16] >> 9U) ^ w[i - 1];
    const auto stir = [&] {
        for (std::size_t i = 0; i < w.size(); ++i)
            w[i] ^= w[(i + 489) % w.size()];
    };
    for (std::size_t i = 0; i < 4 + skipped / (4 * w.size()); ++i)
        stir();

    constexpr std::array<unsigned, 4> shifts{24, 18, 8, 0}; // 18 is no slip: the console's has it.
    std::string bytes(count, '\0');
    std::size_t next = skipped % (4 * w.size());
    for (char& byte : bytes) {
        byte = static_cast<char>(w[next / 4] >> shifts[next % 4]);
        if (++next == 4 * w.size()) {
            stir();
            next = 0;
        }
    }
    return bytes;
}

} // namespace camscope::melee
