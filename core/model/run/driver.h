#pragma once

#include "core/model/data/column_recorder.h"
#include "core/model/run/controls.h"
#include "core/model/run/drivable.h"
#include "core/model/run/run.h"

namespace camscope {

/// Drives a rig.
class Driver : public Drivable {
public:
    /// Keeps the frames through `last`, edits and all. Throws an Error if the rig faults on the way there.
    Driver(const Run& run, FrameIndex last);

    std::span<const ControlHelp> controls() const override { return m_result.rig->info().controls; }
    std::optional<RunFault> advance(const Controls& controls, std::optional<GroupId> chosen) override;
    const FrameSnapshot& snapshot() const override { return m_snapshot; }

    /// A recording that runs, with no edits, exactly as the kept and the driven frames did.
    Recording finish() && override;

private:
    void recordParameters(FrameIndex frame);

    Recording m_result;
    std::vector<FieldId> m_columns;
    ColumnRecorder m_recorder;
    FrameData m_scripted; ///< The parameters as the result's settings and script leave them.
    std::vector<const Field*> m_parameters; ///< Those with no column.
    FrameSnapshot m_snapshot;
};

} // namespace camscope
