#pragma once

#include "camscope/base/progress.h"
#include "camscope/formats/mapping.h"
#include "camscope/model/recording.h"

namespace camscope {

namespace slippi {
struct Replay;
}

struct Profile;
struct Session;

struct Opened {
    Recording recording;
    std::shared_ptr<const slippi::Replay>
        replay{};                    ///< What the recording was made from, if that was a replay.
    std::optional<LogPreview> log{}; ///< Its columns, if it is a log that names no rig.

    /// All of a session file. `recording` is then its A, with the chosen variant's edits in the script.
    std::shared_ptr<const Session> session{};

    /// For an emulator demo: the guest to run on `recording`'s inputs.
    std::shared_ptr<const Profile> guest{};

    /// Those that a session file or a demo brings.
    Levels levels{};

    /// Whether it is a log in which the camera's columns were not all found.
    bool needsMapping() const { return log && log->needsColumns; }
};

/// Opens a trace, a log, a Slippi replay, a glTF camera, a session file, "demo:NAME" or "-" for standard
/// input, going by a file's content and not by its name. Only a replay can come back with no frames. Throws
/// an Error that begins with `location`.
Opened openSource(const std::string& location, const Progress& progress = {},
                  const MappingChoice& mapping = {});

/// As openSource(), but a source with no frames is an Error too.
Opened openFrames(const std::string& location, const Progress& progress = {},
                  const MappingChoice& mapping = {});

} // namespace camscope
