#pragma once

#include "camscope/model/rig.h"
#include "core/analysis/diagnosis/footage.h"
#include "core/model/camera/timebase.h"

namespace camscope::diagnosis {

/// Makes the samples of a recording from the frames of its run. What a rig notes is left to the caller.
class SampleReader {
public:
    explicit SampleReader(const Recording& recording);

    Sample at(FrameIndex frame, const FrameData& data) const;

    /// Looks over the columns for how finely they were written.
    Footage footage() const;

private:
    const Recording& m_recording;
    Timebase m_timebase;
    std::vector<const Column*> m_pose;
    std::vector<const Column*> m_subject;
    std::vector<const Column*> m_modes;
};

/// What the columns other than the camera's own did at a stroke on `frame`, such as "state: run to jump".
std::vector<std::string> changesAt(const Recording& recording, FrameIndex frame);

} // namespace camscope::diagnosis
