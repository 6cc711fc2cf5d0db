#pragma once

#include "core/base/input_file.h"

#include <memory>

struct archive;

namespace camscope {

/// Whether a file that starts with these bytes is a zip or tar archive, or packed with gzip, zstd or xz.
bool isArchive(std::string_view start);

bool isZip(std::string_view start);

/// A file inside another, which is named as if that were a folder: "games.zip/first.slp".
struct MemberPath {
    std::filesystem::path container;
    std::string name;

    /// Nothing unless one of the folders in `location` is really a file.
    static std::optional<MemberPath> of(const std::filesystem::path& location);
};

/// Unpacks an archive's files in turn, piece by piece, and writes nothing to disk. Failures are Errors.
class ArchiveReader {
public:
    static constexpr std::uint64_t maxMemberBytes = std::uint64_t{1} << 30U;

    /// `file` must outlive it. Its name, `path`, tells whether a compressed stream is a tar archive.
    ArchiveReader(InputFile& file, const std::filesystem::path& path);
    ArchiveReader(const ArchiveReader&) = delete;
    ArchiveReader& operator=(const ArchiveReader&) = delete;
    ~ArchiveReader() = default;

    /// Moves to the next file and gives its name, which is empty for the one in a compressed stream.
    std::optional<std::string> next();

    /// Reads on in that file, as an InputFile::Reader does. It refuses to go past maxMemberBytes.
    std::size_t read(std::span<char> bytes);

    /// Reads the rest of that file, since only its end shows whether it is whole and within the limit.
    void finishMember();

    /// How far through the archive it is, from 0 to 1.
    double share() const;

private:
    void open();
    std::string_view nextBlock();
    [[noreturn]] void fail() const;

    InputFile& m_file;
    std::string m_block;
    std::uint64_t m_position = 0;
    std::exception_ptr m_failure; ///< From `m_file`. It must not pass through the C library.
    std::unique_ptr<archive, int (*)(archive*)> m_archive;
    bool m_isStream = false;
    std::uint64_t m_statedBytes = 0;
    std::uint64_t m_unpackedBytes = 0;
    bool m_hasMemberEnded = false;
};

} // namespace camscope
