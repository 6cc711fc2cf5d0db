#pragma once

#include "camscope/model/frames.h"
#include "core/base/output_file.h"

#include <memory>
#include <optional>
#include <string>
#include <vector>

struct ZSTD_CCtx_s;
struct ZSTD_DCtx_s;

/// The parts of a session file, which docs/reference/session-files.md lays out.
namespace camscope::session {

constexpr std::uint16_t formatVersion = 2;
constexpr std::size_t maxRecordingCount = 16;

constexpr std::string_view signature = "\x89"
                                       "CAMSCOPE\n";
constexpr std::string_view chunkMarker = "\x8F"
                                         "CHK";
constexpr std::size_t fileHeaderBytes = 16;
constexpr std::size_t chunkHeaderBytes = 40;

enum class ChunkKind : std::uint8_t {
    Description = 'D',
    Rows = 'R',
    Work = 'W',
    Level = 'L',
    Padding = 'P',
    End = 'E'
};

/// A rectangle of a recording's cells.
struct CellBlock {
    std::uint32_t firstRow = 0;
    std::uint32_t rowCount = 0;
    std::uint16_t firstColumn = 0;
    std::uint16_t columnCount = 0;
};

/// What a chunk holds.
struct ChunkLabel {
    ChunkKind kind = ChunkKind::End;
    std::uint8_t recording = 0;
    CellBlock block{};
};

/// What is wrong with a file, in sentences for its warnings. Only the first few are kept.
class Damage {
public:
    void note(std::string sentence);
    std::size_t count() const { return m_count; }
    std::vector<std::string> sentences() const;

private:
    std::vector<std::string> m_sentences;
    std::size_t m_count = 0;
};

/// A chunk whose checksums are right.
struct Chunk {
    ChunkLabel label;
    std::uint32_t number = 0;
    std::size_t offset = 0;
    std::uint32_t unpackedBytes = 0;
    std::string_view packed;

    /// "chunk 3 at byte 812 (rows of recording 1)".
    std::string place() const;
};

std::uint32_t crc32(std::string_view bytes);

/// Throws an Error that names the limit unless a file of `fileBytes` may unpack to `bytes`.
void requireAllowance(std::uint64_t bytes, std::uint64_t fileBytes);

/// The whole chunks of `file`, which they point into. Throws an Error if it is too new or unpacks to too
/// much.
std::vector<Chunk> findChunks(std::string_view file, Damage& damage);

class Unpacker {
public:
    Unpacker();

    /// The view lasts until the next call. Throws an Error unless the content is as long as the header says.
    std::string_view unpack(const Chunk& chunk);

private:
    std::shared_ptr<ZSTD_DCtx_s> m_context;
    std::string m_content;
};

/// Pads the file wherever it would otherwise unpack to more than a reader allows.
class ChunkWriter {
public:
    explicit ChunkWriter(const std::filesystem::path& path);

    void write(const ChunkLabel& label, std::string_view content);

    /// As OutputFile::commit().
    void commit() { m_file.commit(); }

private:
    void put(const ChunkLabel& label, std::size_t unpackedBytes, std::string_view packed);

    OutputFile m_file;
    std::shared_ptr<ZSTD_CCtx_s> m_context;
    std::string m_packed;
    std::uint32_t m_chunkCount = 0;
    std::uint64_t m_fileBytes = 0;
    std::uint64_t m_cost = 0;
};

} // namespace camscope::session
