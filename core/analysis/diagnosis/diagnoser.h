#pragma once

#include "core/analysis/diagnosis/footage.h"
#include "core/analysis/diagnosis/symptom.h"

namespace camscope::diagnosis {

/// Takes a track frame by frame. It studies a stretch at a time, so its memory does not grow with the track.
class Diagnoser {
public:
    explicit Diagnoser(const Footage& footage) : m_footage(footage) {}

    void add(const Sample& sample);

    /// In the order of their first frames.
    Symptoms finish() &&;

private:
    /// Keeps what is seen from `m_done` up to, but not including, `end`.
    void study(FrameIndex end);

    Footage m_footage;
    std::vector<Sample> m_samples;
    FrameIndex m_first = 0; ///< The frame of the first of those.
    FrameIndex m_done = 0;
    Symptoms m_symptoms;
};

} // namespace camscope::diagnosis
