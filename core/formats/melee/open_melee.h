#pragma once

#include "camscope/formats/open.h"
#include "core/base/archive_reader.h"

/// The part of openSource() that is about Melee: replays, plain or packed, and stage files.
namespace camscope::melee {

class GameFiles;
struct FoundStage;
struct StageEntry;

/// Whether a file of this name that starts with these bytes is for readMeleeFile().
bool isMeleeFile(const std::filesystem::path& path, std::string_view start);

Opened readMeleeFile(InputFile& file, const std::filesystem::path& path);

/// A replay in an archive, or a stage file on a disc.
Opened readMember(const MemberPath& member);

/// Makes the recording of `opened`, which is a replay, anew with the numbers in `game`.
void applyGame(Opened& opened, const GameFiles& game);

/// The same for the paths of --game. Any other kind of source gets a warning that they do nothing.
void applyGame(Opened& opened, const std::vector<std::string>& game);

/// What a path is, as far as its name and its first bytes tell.
enum class PathKind : std::uint8_t {
    Other,
    Disc, ///< An image or an extracted folder that has no replay in it.
    StageFile,
    FighterFile,
    Replays, ///< Any other folder, or an archive with several.
};

PathKind kindOfPath(const std::string& path);

/// The stages at a path that --game takes, each with the location that opens it alone. None if it cannot be
/// read.
std::vector<std::pair<const StageEntry*, std::string>> stagesAt(const std::string& path);

/// The stage file that a patch of `recording` is a copy of: its `location` if that is one, or else that in
/// `game`.
std::optional<FoundStage> originalFor(const std::string& location, const Recording& recording,
                                      const GameFiles& game);

} // namespace camscope::melee
