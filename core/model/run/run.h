#pragma once

#include "camscope/model/stepper.h"
#include "core/model/camera/timebase.h"

namespace camscope {

/// A camera over a recording under edits, computed as far as it has been asked for.
///
/// It keeps the state every `checkpointInterval` frames and works any frame out from there. Copies share
/// the checkpoints, so a worker thread can advance a copy while the original is being read.
class Run {
public:
    static constexpr FrameIndex checkpointInterval = 256;
    static constexpr int trailSeconds = 2;

    explicit Run(RecordingPtr recording, EditList edits = {});

    const RecordingPtr& recording() const { return m_recording; }
    const CameraModel& camera() const { return m_recording->camera(); }
    const Timebase& timebase() const { return m_timebase; }
    const EditList& edits() const { return m_edits; }
    const std::vector<GroupId>& groups() const { return m_groups; }

    /// Takes other edits, and forgets only what follows the first frame that they change.
    void setEdits(EditList edits);

    /// Takes a recording that begins with this one's frames, and keeps what is known of them.
    void extend(RecordingPtr longer);

    /// Computes until `frame` is known, the recording ends or the rig faults.
    void advanceThrough(FrameIndex frame);

    /// How many frames are known, from frame 0.
    FrameIndex computed() const { return m_computed; }
    bool finished() const { return m_fault || m_computed == m_recording->frameCount; }
    const std::optional<RunFault>& fault() const { return m_fault; }

    /// The rig's lanes over the known frames.
    const std::vector<Lane>& lanes() const { return m_lanes; }

    /// Whether snapshotAt() can give `frame`: it is known, or the rig faults before it can be.
    bool reaches(FrameIndex frame) const;

    FrameSnapshot snapshotAt(FrameIndex frame) const;

private:
    using Checkpoint = std::shared_ptr<const std::vector<std::byte>>;

    /// A stepper at the last checkpoint that is not after `frame`.
    Stepper stepperBefore(FrameIndex frame) const;
    void forgetFrom(FrameIndex frame);
    void findGroups();

    RecordingPtr m_recording;
    Timebase m_timebase;
    EditList m_edits;
    std::vector<GroupId> m_groups;
    std::vector<Checkpoint> m_checkpoints; ///< Number i is the state after (i + 1) intervals.
    std::vector<Lane> m_lanes;
    FrameIndex m_computed = 0;
    std::optional<RunFault> m_fault;
};

} // namespace camscope
