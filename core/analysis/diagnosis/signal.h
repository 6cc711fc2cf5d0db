#pragma once

#include "core/analysis/diagnosis/footage.h"

#include <algorithm>
#include <span>

namespace camscope::diagnosis {

/// Reorders `numbers`. 0 if there are none.
inline double quantile(std::span<double> numbers, double share) {
    if (numbers.empty())
        return 0;
    const auto place =
        numbers.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(numbers.size() - 1));
    std::nth_element(numbers.begin(), place, numbers.end());
    return *place;
}

/// What one part did between the frame before and this one.
struct Step {
    Point velocity = nowhere;
    double seconds = 0;
    double pixelsPerUnit = 0;
    double rounding = 0; ///< Of each coordinate.

    Point move() const { return velocity * seconds; }
    double distance() const { return lengthOf(velocity) * seconds; }
};

/// A step that overshoots the velocities both before and after it, by more than rounding explains. Setting
/// off, stopping and turning make none.
struct Spike {
    FrameIndex frame = 0;
    double size = 0; ///< How far the step went astray.
    double pixels = 0;
};

using Spikes = std::span<const Spike>;

inline FrameRange framesOf(Spikes spikes) {
    return {spikes.front().frame, spikes.back().frame};
}

inline const Spike& largestOf(Spikes spikes) {
    return *std::ranges::max_element(spikes, {}, &Spike::pixels);
}

/// The motion of one part of the camera or the subject.
class Signal {
public:
    /// The most that rounding can put into a spike, in steps of the last digit.
    static constexpr double roundingReach = 3.5;

    /// With this many spikes, an episode is a lasting state, and not a few separate jumps.
    static constexpr std::size_t lastingCount = 6;

    Signal() = default;

    /// `slack` is, for each step, the seconds by which its time may be wrong.
    Signal(std::vector<Step> steps, std::span<const double> slack);

    FrameIndex size() const { return static_cast<FrameIndex>(m_steps.size()); }

    /// Any frame may be asked for. The velocity is NaN where it is not known.
    const Step& operator[](FrameIndex frame) const {
        static constexpr Step none;
        return frame >= 0 && frame < size() ? m_steps[frame] : none;
    }

    /// How much the velocity differs from that of the step before.
    double changeAt(FrameIndex frame) const {
        return lengthOf((*this)[frame].velocity - (*this)[frame - 1].velocity);
    }

    /// NaN if any of the steps is unknown.
    Point meanVelocity(FrameRange frames) const;

    /// The typical change of velocity over `frames`, as a distance in one step.
    double roughness(FrameRange frames) const;

    /// Whether its pushes are mostly undone within a moment. Those of lively play are not, however jerky.
    bool oscillates(FrameRange frames) const;

    /// How far it strays either way from a smooth course, in pixels.
    double amplitude(FrameRange frames) const;

    Spikes spikesIn(FrameRange frames) const;
    const Spike* spikeAt(FrameIndex frame) const;

    /// The spikes, in runs that have no long pause. They last until the next call of dropSpikes().
    std::vector<Spikes> episodes() const;

    void dropSpikes(const std::vector<bool>& frames);

    /// Makes a step unknown, so that a jump does not count as motion.
    void forget(FrameIndex frame) { m_steps[frame].velocity = nowhere; }

private:
    std::vector<Step> m_steps;
    std::vector<Spike> m_spikes;
};

} // namespace camscope::diagnosis
