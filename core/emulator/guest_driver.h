#pragma once

#include "core/emulator/engine/recorder.h"
#include "core/model/run/drivable.h"
#include "core/model/run/run.h"

namespace camscope::guest {

/// Drives a guest that has no rig, as its profile's "pad" says.
class GuestDriver : public Drivable {
public:
    /// Runs `source` through `last` under `edits`. `shown` is an emulation's recording of that, whose camera
    /// the snapshots have. Throws an Error if the guest stops on the way.
    GuestDriver(const ProfilePtr& profile, const RoleFiles& files, const Recording& source,
                const EditList& edits, RecordingPtr shown, FrameIndex last);

    std::span<const ControlHelp> controls() const override { return m_controls; }
    std::optional<RunFault> advance(const Controls& controls, std::optional<GroupId> chosen) override;
    const FrameSnapshot& snapshot() const override { return m_snapshot; }

    /// As an emulation's. The guest runs the same again on its inputs, given the edits of state in its
    /// script.
    Recording finish() && override;

private:
    void runFrame(FrameIndex frame);

    GuestFiles m_files;
    Recording m_inputs;
    GuestRunner m_runner;
    InputFeed m_feed;
    std::unique_ptr<Recorder> m_recorder;
    std::vector<ControlHelp> m_controls;
    EditList m_stateEdits;
    FrameSnapshot m_snapshot;
};

} // namespace camscope::guest
