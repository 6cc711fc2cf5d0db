#pragma once

#include "app/launch/arguments.h"
#include "camscope/formats/open.h"

/// Opening the files that a command names. Each function throws an Error that begins with the file.
namespace camscope {

/// Whether --take and --camera must fit a file, or pass over one that has nothing to choose from.
enum class TakeUse : std::uint8_t { Required, WhereSeveral };

/// `recording`, showing the chosen take, or else the last of the first camera. A warning says what was left
/// to that default.
Recording withChosenTake(const std::string& file, Recording recording, TakeChoice choice,
                         TakeUse use = TakeUse::Required);

/// For a command that works on one take.
Opened openOneTake(const FileArguments& arguments);

/// For one that goes through all that --take and --camera leave.
Opened openAllTakes(const FileArguments& arguments);

/// Those that `opened` brings, and those of --level. An Error begins with the level's file.
Levels levelsFor(const FileArguments& arguments, const Opened& opened);

/// Two files, whole. At least one has the camera that is asked for, if any is.
std::pair<Opened, Opened> openPair(const FileArguments& arguments, const std::string& other);

} // namespace camscope
