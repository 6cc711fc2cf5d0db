#include "core/model/camera/timebase.h"

#include "camscope/base/error.h"
#include "camscope/model/rig.h"

#include <algorithm>
#include <cmath>

namespace camscope {
namespace {

/// A stretch of rows over which the clock moved once.
struct ClockStep {
    FrameIndex rows = 1;
    double seconds = 0; ///< Negative if it ran back, and 0 before its first reading.
};

std::vector<ClockStep> stepsOf(const Column& clock, double secondsPerTick) {
    constexpr double longestStep = 1e9;
    std::vector<ClockStep> steps;
    std::optional<FrameIndex> last;
    for (FrameIndex row = 0; row < clock.size(); ++row) {
        if (clock.isGap(row) || !std::isfinite(clock[row].number()))
            continue;
        const double seconds = last ? ticksBetween(clock, *last, row) * secondsPerTick : 0;
        if (last && seconds == 0)
            continue;
        if (row > 0)
            steps.push_back({row - last.value_or(0), seconds < longestStep ? seconds : -1});
        last = row;
    }
    return steps;
}

/// The mean time of the frames that are not long. A median alone would be misled by a clock with few digits.
std::optional<double> usualFrameTime(std::span<const ClockStep> steps) {
    constexpr std::size_t sampleSize = 4096;
    constexpr double longFrame = 2.5;
    std::vector<double> sample;
    for (std::size_t i = 0; i < steps.size(); i += steps.size() / sampleSize + 1) {
        if (steps[i].seconds > 0)
            sample.push_back(steps[i].seconds / steps[i].rows);
    }
    if (sample.empty())
        return std::nullopt;
    std::ranges::nth_element(sample, sample.begin() + std::ssize(sample) / 2);
    const double median = sample[sample.size() / 2];
    ClockStep total{0, 0};
    for (const ClockStep& step : steps) {
        if (const double ratio = step.seconds / step.rows / median;
            ratio < longFrame && ratio > 1 / longFrame)
            total = {total.rows + step.rows, total.seconds + step.seconds};
    }
    return total.rows > 0 ? total.seconds / total.rows : median;
}

} // namespace

double videoRateFor(const Timebase& timebase) {
    return std::clamp(timebase.hasClock() ? std::round(timebase.rate()) : timebase.rate(), 1.0, 240.0);
}

std::vector<FrameIndex> framesAtRate(const Timebase& timebase, FrameRange frames, double rate) {
    const double start = timebase.secondsAt(frames.first);
    const double count = std::max(1.0, std::round((timebase.secondsAt(frames.last + 1) - start) * rate));
    if (count > maxFrameCount)
        throw Error("by the recording's clock, the video is past the limit of " +
                    std::to_string(maxFrameCount) + " frames");
    std::vector<FrameIndex> shown(static_cast<std::size_t>(count));
    for (std::size_t i = 0; i < shown.size(); ++i)
        shown[i] = std::min(timebase.frameAt(start + (static_cast<double>(i) + 0.5) / rate), frames.last);
    return shown;
}

double ticksBetween(const Column& clock, FrameIndex from, FrameIndex to) {
    if (clock.type() == ValueType::Int64 || clock.type() == ValueType::UInt64)
        return static_cast<double>(static_cast<std::int64_t>(clock[to].wideBits() - clock[from].wideBits()));
    return clock[to].number() - clock[from].number();
}

Timebase::Timebase(const Recording& recording) {
    const CameraInfo& info = recording.camera().info();
    const Column* clock = recording.findColumn(info.clock);
    const std::vector<ClockStep> steps =
        clock != nullptr ? stepsOf(*clock, info.secondsPerTick) : std::vector<ClockStep>();
    const std::optional<double> usual = usualFrameTime(steps);
    if (!usual) {
        m_isKnown = info.framesPerSecond > 0;
        m_rate = m_isKnown ? info.framesPerSecond : assumedRate;
        return;
    }
    std::vector<double> seconds{0};
    seconds.reserve(static_cast<std::size_t>(recording.frameCount));
    for (const ClockStep& step : steps) {
        const double start = seconds.back();
        const double each = step.seconds > 0 ? step.seconds / step.rows : *usual;
        for (FrameIndex row = 1; row <= step.rows; ++row)
            seconds.push_back(start + row * each);
    }
    m_rate = 1 / *usual;
    m_seconds = std::make_shared<const std::vector<double>>(std::move(seconds));
}

double Timebase::secondsAt(FrameIndex frame) const {
    if (!m_seconds)
        return frame / m_rate;
    const FrameIndex known = std::clamp(frame, 0, static_cast<FrameIndex>(m_seconds->size()) - 1);
    return (*m_seconds)[known] + (frame - known) / m_rate;
}

FrameIndex Timebase::frameAt(double seconds) const {
    // So that rounding never makes a frame's own time fall on the frame before.
    constexpr double nudge = 1e-6;
    seconds += nudge / m_rate;
    double frame = seconds * m_rate;
    if (m_seconds) {
        const auto next = std::ranges::upper_bound(*m_seconds, seconds);
        frame = static_cast<double>(next - m_seconds->begin() - 1) +
                std::max(0.0, seconds - m_seconds->back()) * m_rate;
    }
    return static_cast<FrameIndex>(std::clamp<double>(frame, 0, maxFrameCount));
}

} // namespace camscope
