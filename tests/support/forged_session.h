#pragma once

#include "core/formats/session/chunks.h"

namespace camscope::test {

/// A session file with right checksums around whatever it is given, which the real writer would refuse or
/// pad.
class ForgedSession {
public:
    ForgedSession() : m_bytes(session::signature) {
        put(m_bytes, session::formatVersion, 2);
        put(m_bytes, session::crc32(m_bytes), 4);
    }

    ForgedSession& add(const session::ChunkLabel& label, std::string_view content) {
        return add(label, content.size(), stored(content));
    }

    ForgedSession& add(const session::ChunkLabel& label, std::size_t unpackedBytes, std::string_view packed) {
        std::string header(session::chunkMarker);
        put(header, session::formatVersion, 2);
        put(header, static_cast<std::uint8_t>(label.kind), 1);
        put(header, label.recording, 1);
        put(header, m_chunkCount++, 4);
        put(header, label.block.firstRow, 4);
        put(header, label.block.rowCount, 4);
        put(header, label.block.firstColumn, 2);
        put(header, label.block.columnCount, 2);
        put(header, unpackedBytes, 4);
        put(header, packed.size(), 4);
        put(header, session::crc32(packed), 4);
        put(header, session::crc32(header), 4);
        m_bytes.append(header).append(packed);
        return *this;
    }

    const std::string& bytes() const { return m_bytes; }

    /// A zstd frame of `count` zeros, which takes 4 bytes for each 128 KiB.
    static std::string packedZeros(std::uint64_t count) {
        std::string frame(frameStart);
        for (; count > 0; count -= std::min(count, blockBytes)) {
            putBlockHeader(frame, BlockType::Repeated, count);
            frame += '\0';
        }
        return frame;
    }

private:
    enum class BlockType : std::uint8_t { Raw, Repeated };

    /// RFC 8878's magic number, no flags, and a window of one block.
    static constexpr std::string_view frameStart{"\x28\xB5\x2F\xFD\x00\x38", 6};
    static constexpr std::uint64_t blockBytes = std::uint64_t{1} << 17U;

    static void put(std::string& bytes, std::uint64_t number, std::size_t size) {
        for (std::size_t i = 0; i < size; ++i)
            bytes += static_cast<char>(number >> (8 * i));
    }

    static void putBlockHeader(std::string& frame, BlockType type, std::uint64_t bytesLeft) {
        const std::uint64_t isLast = bytesLeft <= blockBytes ? 1 : 0;
        put(frame, std::min(bytesLeft, blockBytes) << 3U | static_cast<std::uint64_t>(type) << 1U | isLast,
            3);
    }

    static std::string stored(std::string_view content) {
        std::string frame(frameStart);
        for (std::size_t at = 0; at == 0 || at < content.size(); at += blockBytes) {
            putBlockHeader(frame, BlockType::Raw, content.size() - at);
            frame += content.substr(at, blockBytes);
        }
        return frame;
    }

    std::string m_bytes;
    std::uint32_t m_chunkCount = 0;
};

} // namespace camscope::test
