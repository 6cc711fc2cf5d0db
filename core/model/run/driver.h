#pragma once

#include "core/model/data/column_recorder.h"
#include "core/model/run/controls.h"
#include "core/model/run/run.h"

namespace camscope {

/// Continues a run from one of its frames with the user's controls as the inputs, and records the result.
class Driver {
public:
    /// Keeps the frames through `last`, edits and all. Throws an Error if the rig faults on the way there.
    Driver(const Run& run, FrameIndex last);

    /// Runs one more frame. If it faults, it is not recorded.
    std::optional<RunFault> advance(const Controls& controls, std::optional<GroupId> chosen);

    /// The newest frame.
    const FrameSnapshot& snapshot() const { return m_snapshot; }

    /// A recording that runs, with no edits, exactly as the kept and the driven frames did.
    Recording finish() &&;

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
