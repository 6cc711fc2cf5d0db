#pragma once

#include "app/document/camera_track.h"
#include "camscope/model/simulate.h"
#include "core/analysis/fit/fit.h"
#include "core/model/run/drivable.h"
#include "widgets/common/edit_request.h"

#include <QObject>

namespace camscope {

/// All that a source has to show at one time.
struct SourceData {
    RecordingPtr recording;          ///< What a session file keeps.
    std::vector<CameraTrack> tracks; ///< Unedited, the observed one first.
};

class Source;
using SourcePtr = std::shared_ptr<Source>;

/// Where a recording comes from, and what an edit means to it. Its recording may change, but if it takes
/// edits its rig never does, so that edits and undo steps always name the right fields.
class Source : public QObject {
    Q_OBJECT

public:
    enum class Change : std::uint8_t {
        Replaced,
        Grew, ///< The new recording begins with the frames of the old.
    };

    /// Null until it has a frame.
    const RecordingPtr& recording() const { return m_data.recording; }
    const std::vector<CameraTrack>& tracks() const { return m_data.tracks; }

    /// Falls back on its other track if it lacks that one.
    const CameraTrack& track(bool observed) const { return observed ? tracks().front() : tracks().back(); }

    /// The file that it was read from, if any.
    virtual std::string location() const { return {}; }

    /// The source that it was made from, if any.
    virtual Source* origin() const { return nullptr; }

    /// Whether its recording is nowhere else, so that it is unsaved work in itself.
    virtual bool isIrreplaceable() const { return false; }

    /// `take` is one of those in its recording.
    virtual void showTake(TakeIndex /*take*/) {}

    /// Whether it is recording a running game. An edit of its observed track then goes to write().
    virtual bool isAttached() const { return false; }
    virtual void write(const EditRequest& /*request*/, const FrameSnapshot& /*shown*/) {}
    virtual void cancelWrite(Gesture /*gesture*/) {}

    /// Whether it makes its recording anew for the edits that are given to rerun(). It shares those of its
    /// origin, if that has the same rig.
    virtual bool reruns() const { return false; }
    virtual void rerun(const EditList& /*edits*/, const std::optional<EditList>& /*ofVariantB*/) {}

    /// Runs it on any thread, for a fit. Null if it has a rig for that, or cannot run just now.
    virtual Rerun rerunner() const { return {}; }

    /// Goes on from a frame of its `run` by the user's controls. The function is slow, and for a job.
    using DriveStart = std::function<std::shared_ptr<Drivable>()>;
    virtual DriveStart driveFrom(const Run& run, FrameIndex last) const;
    virtual bool canBeDriven() const { return canSimulate(*recording()); }

    /// A closed source waits in the undo stack, and must do no work there.
    virtual void setOpen(bool /*isOpen*/) {}

    /// Hands over now whatever it has not made a recording of yet.
    virtual void flush() {}

    /// `recording` is safe in a file, or the user has given it up.
    virtual void noteStored(const RecordingPtr& /*recording*/) {}

Q_SIGNALS:
    void recordingChanged(camscope::Source::Change change);

    /// The answer to one of the questions above has changed.
    void stateChanged();

    /// It has no recording, and never will.
    void gaveUp();

    /// Asks for `next` to take its place, in an undo step named `label`.
    void superseded(const camscope::SourcePtr& next, const QString& label);

    /// An empty one withdraws the last.
    void problemReported(const QString& problem);

protected:
    void setData(SourceData data, Change change = Change::Replaced);

private:
    SourceData m_data;
};

} // namespace camscope
