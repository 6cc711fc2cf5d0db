#include "core/analysis/diagnosis/diagnoser.h"

#include "core/analysis/diagnosis/rules.h"

namespace camscope::diagnosis {
namespace {

constexpr FrameIndex stretchFrames = 16384;

/// Studied on either side of a stretch, so that what crosses its end is seen whole.
constexpr FrameIndex marginFrames = 1024;

} // namespace

void Diagnoser::add(const Sample& sample) {
    m_samples.push_back(sample);
    const FrameIndex end = m_done + stretchFrames;
    if (m_first + std::ssize(m_samples) < end + marginFrames)
        return;
    study(end);
    m_samples.erase(m_samples.begin(), m_samples.begin() + (end - marginFrames - m_first));
    m_first = end - marginFrames;
}

Symptoms Diagnoser::finish() && {
    if (m_samples.size() > 1)
        study(m_first + static_cast<FrameIndex>(m_samples.size()));
    std::ranges::stable_sort(m_symptoms, {}, [](const Symptom& symptom) { return symptom.frames.first; });
    return std::move(m_symptoms);
}

void Diagnoser::study(FrameIndex end) {
    Clip clip(m_footage, m_samples);
    for (const auto rule : {findBreaks, findFlips, findSpins, findJumps, findFollowingFaults, findStepping,
                            findRinging, findShaking}) {
        rule(clip);
        clip.settle();
    }
    for (Symptom& symptom : clip.takeSymptoms()) {
        FrameRange& frames = symptom.frames;
        frames = {frames.first + m_first, frames.last + m_first};
        // What is brief belongs to the stretch that it starts in. What lasts is cut at the stretch's ends.
        if (frames.last - frames.first > marginFrames / 2)
            frames = {std::max(frames.first, m_done), std::min(frames.last, end - 1)};
        if (frames.first < m_done || frames.first >= end || frames.last < frames.first)
            continue;
        symptom.worst = std::clamp(symptom.worst + m_first, frames.first, frames.last);
        m_symptoms.push_back(std::move(symptom));
    }
    m_done = end;
}

} // namespace camscope::diagnosis
