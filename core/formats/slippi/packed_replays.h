#pragma once

#include "core/base/archive_reader.h"
#include "core/formats/slippi/replay.h"

/// Replays as people keep them: plain, compressed, or many in an archive. Failures are Errors.
namespace camscope::slippi {

/// Whether the name is a replay's: .slp, or one of the formats that only their own tools unpack.
bool namesReplay(const std::filesystem::path& path);

/// Whether it is a replay's or an archive's, and so worth opening when a folder is searched.
bool mayHoldReplays(const std::filesystem::path& path);

/// Whether a file of this name that starts with these bytes is for PackedReplays.
bool isPacked(const std::filesystem::path& path, std::string_view start);

/// As parseReplay(), but a file in another tool's format is refused with how to unpack it.
Replay readReplay(InputFile& file, const std::filesystem::path& path);

/// The replays in an archive, in turn.
class PackedReplays {
public:
    /// `file` must outlive it.
    PackedReplays(InputFile& file, std::filesystem::path path);

    /// Moves to the next and gives its name, which is empty for the one in a compressed stream.
    std::optional<std::string> next();

    /// After an Error, next() may still go on.
    Replay read();

    double share() const { return m_archive->share(); }

private:
    std::optional<std::string> nextReplay();

    InputFile& m_file;
    std::filesystem::path m_path;
    std::unique_ptr<ArchiveReader> m_archive;
    std::string m_name;
    std::size_t m_count = 0;  ///< Of the names that next() has given.
    bool m_hasFailed = false; ///< The last of them could not be read.
};

/// From an archive that holds just one.
Replay readOnlyReplay(InputFile& archive, const std::filesystem::path& path);

Replay readNamedReplay(InputFile& archive, const MemberPath& member);

} // namespace camscope::slippi
