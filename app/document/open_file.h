#pragma once

#include "core/formats/follower.h"

#include <QString>

namespace camscope {

/// One camera that a file offers.
struct Side {
    RecordingPtr source;   ///< As the file has it.
    RecordingPtr runnable; ///< The same, less any recorded value that its rig cannot hold.

    bool isObserved() const { return source->source.isObserved(); }
};

/// The side that shows the state columns of `recording`, whose source is observed.
Side observedSideOf(const RecordingPtr& recording);

/// The side on which the rig runs by itself over the inputs of `recording`.
Side rigSideOf(const RecordingPtr& recording);

/// "game.csv, recorded".
QString titleOf(const Recording& recording);

/// A file that the window has open. It offers its recorded camera, its rig's, or both.
struct OpenFile {
    std::string location;
    std::shared_ptr<Follower> follower; ///< Null unless it is to be read again when it changes.
    RecordingPtr whole;                 ///< What a session file keeps of it.
    std::vector<Side> sides;            ///< The observed one first.
    std::optional<LogPreview> log;      ///< Its columns, if it names no rig.
    bool needsMapping = false;

    /// A camera that was observed here and has no file. It does not offer its rig's run.
    static OpenFile ofObserved(const RecordingPtr& recording);

    OpenFile() = default;

    /// Works through all of `opened`, so it is for a background thread.
    OpenFile(std::string from, std::shared_ptr<Follower> following, Opened opened);

    /// The same file, showing another of its takes.
    OpenFile showing(TakeIndex take) const;
};

} // namespace camscope
