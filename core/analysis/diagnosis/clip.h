#pragma once

#include "core/analysis/diagnosis/signal.h"
#include "core/analysis/diagnosis/symptom.h"

namespace camscope::diagnosis {

/// Some samples under study. Each rule reports what it can explain, and later rules pass over that, so that
/// one cause gives one symptom. Frames count from the first sample.
class Clip {
public:
    /// A frame is a hitch if it takes this many times as long as those round it.
    static constexpr double longFrame = 1.75;

    Clip(const Footage& footage, std::span<const Sample> samples);

    const Footage& footage() const { return m_footage; }
    const Sample& sample(FrameIndex frame) const { return m_samples[frame]; }
    FrameIndex size() const { return static_cast<FrameIndex>(m_samples.size()); }
    const Signal& operator[](Part part) const { return m_signals[static_cast<std::size_t>(part)]; }

    /// How long the frames round `frame` take.
    double usualSeconds(FrameIndex frame) const { return m_usualSeconds[frame / blockSteps]; }
    bool isHitch(FrameIndex frame) const {
        return secondsOf({frame, frame}) > longFrame * usualSeconds(frame);
    }

    /// By the source's clock, from the frame before the first.
    double secondsOf(FrameRange frames) const {
        return sample(frames.last).seconds - sample(std::max(frames.first - 1, 0)).seconds;
    }

    /// About how many steps take `seconds` near `frame`. At least 1.
    FrameIndex stepsIn(double seconds, FrameIndex frame) const {
        return static_cast<FrameIndex>(std::clamp(std::round(seconds / usualSeconds(frame)), 1.0, 1024.0));
    }

    /// Lists a symptom. Its frames are not explained by that.
    void report(Symptom symptom);

    void explain(FrameRange frames);
    bool isExplained(FrameIndex frame) const { return m_explained[frame]; }

    /// Explains `frames` as a break, across which nothing is known of the motion.
    void cutOut(FrameRange frames);

    /// Drops the spikes that have been explained. No episode may be in use.
    void settle();

    Symptoms takeSymptoms() { return std::move(m_symptoms); }

private:
    static constexpr FrameIndex blockSteps = 32;

    std::vector<double> stepSeconds() const;

    Footage m_footage;
    std::span<const Sample> m_samples;
    std::vector<double> m_usualSeconds; ///< For each block of steps.
    std::array<Signal, 5> m_signals;
    std::vector<bool> m_explained;
    Symptoms m_symptoms;
};

} // namespace camscope::diagnosis
