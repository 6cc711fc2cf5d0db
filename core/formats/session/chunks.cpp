#include "core/formats/session/chunks.h"

#include "camscope/base/error.h"

#include <fmt/format.h>

#include <array>
#include <utility>
#include <zlib.h>
#include <zstd.h>

namespace camscope::session {
namespace {

constexpr std::uint64_t mebibyte = std::uint64_t{1} << 20U;
constexpr std::uint64_t freeBytes = 128 * mebibyte;
constexpr std::uint64_t maxRatio = 100;
constexpr std::uint64_t jsonWeight = 32; ///< About the most memory that a byte of JSON takes once parsed.
constexpr std::uint64_t maxChunkBytes = 256 * mebibyte;
constexpr std::size_t maxSentences = 12;
constexpr int compressionLevel = 1;

template <class Number>
void appendNumber(std::string& bytes, Number number) {
    for (std::size_t i = 0; i < sizeof number; ++i)
        bytes += static_cast<char>(std::uint64_t{number} >> (8 * i));
}

template <class Number>
Number takeNumber(std::string_view& bytes) {
    std::uint64_t number = 0;
    for (std::size_t i = 0; i < sizeof(Number); ++i)
        number |= std::uint64_t{static_cast<std::uint8_t>(bytes[i])} << (8 * i);
    bytes.remove_prefix(sizeof(Number));
    return static_cast<Number>(number);
}

/// What lies between `start` and the checksum in a header of `size` bytes, if it is whole.
std::optional<std::string_view> headerFields(std::string_view bytes, std::string_view start,
                                             std::size_t size) {
    if (bytes.size() < size || !bytes.starts_with(start))
        return std::nullopt;
    const std::string_view covered = bytes.substr(0, size - sizeof(std::uint32_t));
    bytes.remove_prefix(covered.size());
    if (takeNumber<std::uint32_t>(bytes) != crc32(covered))
        return std::nullopt;
    return covered.substr(start.size());
}

std::optional<std::string_view> chunkFields(std::string_view file, std::size_t offset) {
    return headerFields(file.substr(offset), chunkMarker, chunkHeaderBytes);
}

/// Where the next whole chunk header starts, or the file ends.
std::size_t nextHeader(std::string_view file, std::size_t from) {
    std::size_t offset = file.find(chunkMarker, from);
    while (offset != std::string_view::npos && !chunkFields(file, offset))
        offset = file.find(chunkMarker, offset + 1);
    return std::min(offset, file.size());
}

void requireKnownVersion(std::uint16_t version) {
    if (version > formatVersion) {
        throw Error(
            fmt::format("it is a session file of version {}, and this camscope reads up to version {}; "
                        "open it with a newer camscope",
                        version, formatVersion));
    }
}

std::uint64_t costOf(ChunkKind kind, std::uint64_t unpackedBytes) {
    if (unpackedBytes > maxChunkBytes) {
        throw Error(fmt::format("a chunk of {} bytes is past the limit of {} MiB a chunk", unpackedBytes,
                                maxChunkBytes / mebibyte));
    }
    return kind == ChunkKind::Rows || kind == ChunkKind::Level ? unpackedBytes : unpackedBytes * jsonWeight;
}

std::uint64_t allowanceOf(std::uint64_t fileBytes) {
    return freeBytes + maxRatio * fileBytes;
}

struct Header {
    Chunk chunk;
    std::uint32_t packedBytes = 0;
    std::uint32_t checksum = 0;
};

Header parseHeader(std::string_view fields, std::size_t offset) {
    requireKnownVersion(takeNumber<std::uint16_t>(fields));
    Header header;
    ChunkLabel& label = header.chunk.label;
    label.kind = static_cast<ChunkKind>(takeNumber<std::uint8_t>(fields));
    label.recording = takeNumber<std::uint8_t>(fields);
    header.chunk.number = takeNumber<std::uint32_t>(fields);
    header.chunk.offset = offset;
    label.block = {takeNumber<std::uint32_t>(fields), takeNumber<std::uint32_t>(fields),
                   takeNumber<std::uint16_t>(fields), takeNumber<std::uint16_t>(fields)};
    header.chunk.unpackedBytes = takeNumber<std::uint32_t>(fields);
    header.packedBytes = takeNumber<std::uint32_t>(fields);
    header.checksum = takeNumber<std::uint32_t>(fields);
    return header;
}

/// Adds the chunk that `header` starts, if it is whole, and gives the offset to go on from.
std::size_t takeChunk(std::string_view file, Header header, std::vector<Chunk>& chunks, Damage& damage) {
    Chunk& chunk = header.chunk;
    const std::size_t start = chunk.offset + chunkHeaderBytes;
    const std::size_t end = start + header.packedBytes;
    // Where bytes have gone missing, the next chunk starts inside this one.
    if (end >= file.size() || !chunkFields(file, end)) {
        if (const std::size_t next = nextHeader(file, start); next < end) {
            damage.note(fmt::format("{} is cut short at byte {}", chunk.place(), next));
            return next;
        }
    }
    chunk.packed = file.substr(start, header.packedBytes);
    if (crc32(chunk.packed) == header.checksum)
        chunks.push_back(chunk);
    else
        damage.note(chunk.place() + " fails its checksum");
    return end;
}

} // namespace

void Damage::note(std::string sentence) {
    if (m_count++ < maxSentences)
        m_sentences.push_back(std::move(sentence));
}

std::vector<std::string> Damage::sentences() const {
    std::vector<std::string> all = m_sentences;
    if (m_count > all.size())
        all.push_back(fmt::format("and {} more faults like these", m_count - all.size()));
    return all;
}

std::string Chunk::place() const {
    const std::string text = fmt::format("chunk {} at byte {}", number, offset);
    if (label.kind == ChunkKind::Rows)
        return text + fmt::format(" (rows of recording {})", label.recording + 1);
    if (label.kind == ChunkKind::Description)
        return text + fmt::format(" (a copy of the description of recording {})", label.recording + 1);
    return label.kind == ChunkKind::Work ? text + " (a copy of the edits, bookmarks and view)" : text;
}

std::uint32_t crc32(std::string_view bytes) {
    return static_cast<std::uint32_t>(
        ::crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

void requireAllowance(std::uint64_t bytes, std::uint64_t fileBytes) {
    if (bytes > allowanceOf(fileBytes)) {
        throw Error(
            fmt::format("its {} bytes would unpack to {} MiB, past the limit of {} MiB plus {} times a "
                        "file's size",
                        fileBytes, bytes / mebibyte, freeBytes / mebibyte, maxRatio));
    }
}

std::vector<Chunk> findChunks(std::string_view file, Damage& damage) {
    std::size_t offset = fileHeaderBytes;
    if (auto fields = headerFields(file, signature, fileHeaderBytes)) {
        requireKnownVersion(takeNumber<std::uint16_t>(*fields));
    } else {
        damage.note("the file's header at byte 0 is damaged");
        offset = std::min(offset, nextHeader(file, 0));
    }

    std::vector<Chunk> chunks;
    std::uint32_t expected = 0;
    bool hasSkipped = false;
    while (offset < file.size()) {
        const auto fields = chunkFields(file, offset);
        if (fields) {
            const Header header = parseHeader(*fields, offset);
            if (header.chunk.number != expected && !hasSkipped)
                damage.note(fmt::format("{} stands where chunk {} should", header.chunk.place(), expected));
            expected = header.chunk.number + 1;
            offset = takeChunk(file, header, chunks, damage);
        } else {
            const std::size_t next = nextHeader(file, offset);
            damage.note(fmt::format("bytes {} to {}, where chunk {} should start, cannot be read", offset,
                                    next - 1, expected));
            offset = next;
        }
        hasSkipped = !fields;
    }

    std::uint64_t cost = 0;
    for (const Chunk& chunk : chunks)
        cost += within(chunk.place(), [&] { return costOf(chunk.label.kind, chunk.unpackedBytes); });
    requireAllowance(cost, file.size());
    return chunks;
}

Unpacker::Unpacker() : m_context(ZSTD_createDCtx(), ZSTD_freeDCtx) {
    if (!m_context)
        throw std::bad_alloc();
}

std::string_view Unpacker::unpack(const Chunk& chunk) {
    if (m_content.size() < chunk.unpackedBytes)
        m_content.resize(chunk.unpackedBytes);
    if (ZSTD_decompressDCtx(m_context.get(), m_content.data(), chunk.unpackedBytes, chunk.packed.data(),
                            chunk.packed.size()) != chunk.unpackedBytes)
        throw Error(fmt::format("it does not unpack to its stated limit of {} bytes", chunk.unpackedBytes));
    return {m_content.data(), chunk.unpackedBytes};
}

ChunkWriter::ChunkWriter(const std::filesystem::path& path)
    : m_file(path), m_context(ZSTD_createCCtx(), ZSTD_freeCCtx), m_fileBytes(fileHeaderBytes) {
    if (!m_context)
        throw std::bad_alloc();
    std::string header(signature);
    appendNumber(header, formatVersion);
    appendNumber(header, crc32(header));
    m_file.write(header);
}

void ChunkWriter::write(const ChunkLabel& label, std::string_view content) {
    m_cost += costOf(label.kind, content.size());
    m_packed.resize(std::max(m_packed.size(), ZSTD_compressBound(content.size())));
    const std::size_t size = ZSTD_compressCCtx(m_context.get(), m_packed.data(), m_packed.size(),
                                               content.data(), content.size(), compressionLevel);
    if (ZSTD_isError(size) != 0)
        throw Error(fmt::format("cannot be compressed: {}", ZSTD_getErrorName(size)));

    // The padding goes first, so that the file is within its allowance wherever it may be cut.
    if (const std::uint64_t allowance = allowanceOf(m_fileBytes + size); m_cost > allowance)
        put({ChunkKind::Padding}, 0, std::string((m_cost - allowance) / maxRatio, '\0'));
    put(label, content.size(), {m_packed.data(), size});
}

void ChunkWriter::put(const ChunkLabel& label, std::size_t unpackedBytes, std::string_view packed) {
    std::string bytes(chunkMarker);
    appendNumber(bytes, formatVersion);
    appendNumber(bytes, static_cast<std::uint8_t>(label.kind));
    appendNumber(bytes, label.recording);
    appendNumber(bytes, m_chunkCount++);
    appendNumber(bytes, label.block.firstRow);
    appendNumber(bytes, label.block.rowCount);
    appendNumber(bytes, label.block.firstColumn);
    appendNumber(bytes, label.block.columnCount);
    appendNumber(bytes, static_cast<std::uint32_t>(unpackedBytes));
    appendNumber(bytes, static_cast<std::uint32_t>(packed.size()));
    appendNumber(bytes, crc32(packed));
    appendNumber(bytes, crc32(bytes));
    m_file.write(bytes += packed);
    m_fileBytes += bytes.size();
}

} // namespace camscope::session
