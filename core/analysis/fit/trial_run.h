#pragma once

#include "camscope/model/stepper.h"
#include "core/analysis/fit/fit.h"

namespace camscope::fitting {

/// One run with trial values, a frame at a time.
class TrialRun {
public:
    /// Of the rig of `source`, which must outlive it.
    TrialRun(const Recording& source, const EditList& edits) : m_stepper(source, edits) {}

    /// Of a program or a guest, which runs at once. Its results take the fields of `source`.
    TrialRun(const Recording& source, const std::function<Recording()>& run);

    std::optional<RunFault> step() { return m_fault ? m_fault : m_stepper.step(); }
    const FrameData& data() const { return m_stepper.data(); }
    void adoptRecordedState() { m_stepper.adoptRecordedState(); }

private:
    std::optional<RunFault> m_fault;
    RecordingPtr m_results;
    Stepper m_stepper;
};

} // namespace camscope::fitting
