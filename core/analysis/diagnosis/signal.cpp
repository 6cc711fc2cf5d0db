#include "core/analysis/diagnosis/signal.h"

namespace camscope::diagnosis {
namespace {

constexpr double minSpikePixels = 0.5;
constexpr double maxPauseSeconds = 0.25;

/// At a low rate that pause is too few steps to hold one period of a pattern.
constexpr FrameIndex minPauseSteps = 4;

/// Motion that is slower than this counts as the course, and not as straying from it.
constexpr double smoothingSeconds = 0.05;

/// Statistics over a long range look at about this many of its steps.
constexpr FrameIndex maxSampledSteps = 200;

/// It is odd, so that it does not fall in step with an alternation.
FrameIndex strideOver(FrameRange frames) {
    return (frames.last - frames.first) / maxSampledSteps / 2 * 2 + 1;
}

/// The distance from `v` to the segment between `a` and `b`, or 0 if it lies between them, more or less.
double overshoot(Point a, Point v, Point b) {
    if (!(dot(v - a, v - b) > 0))
        return 0;
    const Point span = b - a;
    const double squared = dot(span, span);
    const double share = squared > 0 ? std::clamp(dot(v - a, span) / squared, 0.0, 1.0) : 0;
    return lengthOf(v - a - span * share);
}

/// Going a little faster or slower along the same line is lost in the motion itself.
bool isSlightSurge(Point before, Point velocity) {
    const Point change = velocity - before;
    return lengthOf(change) < 0.18 * lengthOf(before) &&
           std::abs(dot(change, before)) > 0.98 * lengthOf(change) * lengthOf(before);
}

} // namespace

Signal::Signal(std::vector<Step> steps, std::span<const double> slack) : m_steps(std::move(steps)) {
    for (FrameIndex frame = 1; frame + 1 < size(); ++frame) {
        const Step& before = m_steps[frame - 1];
        const Step& step = m_steps[frame];
        const Step& after = m_steps[frame + 1];
        const double astray = overshoot(before.velocity, step.velocity, after.velocity) * step.seconds;
        const double pixels = astray * step.pixelsPerUnit;
        if (!std::isfinite(pixels) || pixels <= minSpikePixels)
            continue;
        if (isSlightSurge(before.velocity, step.velocity))
            continue;
        const double stretch = std::max(1.0, step.seconds / std::min(before.seconds, after.seconds));
        const double speed = std::min(lengthOf(before.velocity), lengthOf(after.velocity));
        // The time of a step that did not move cannot explain anything.
        const double byClock = step.distance() > speed * step.seconds / 20 ? speed * slack[frame] : 0;
        if (astray > roundingReach * step.rounding * stretch + byClock)
            m_spikes.push_back({frame, astray, pixels});
    }
}

Point Signal::meanVelocity(FrameRange frames) const {
    Point moved;
    double seconds = 0;
    for (FrameIndex frame = frames.first; frame <= frames.last; ++frame) {
        moved = moved + (*this)[frame].move();
        seconds += (*this)[frame].seconds;
    }
    return moved * (1 / seconds);
}

double Signal::roughness(FrameRange frames) const {
    // The largest few are left out, so that one jump does not count.
    std::vector<double> changes;
    for (FrameIndex frame = frames.first; frame <= frames.last; ++frame) {
        if (const double change = changeAt(frame) * (*this)[frame].seconds; std::isfinite(change))
            changes.push_back(change);
    }
    const double limit = quantile(changes, 0.98);
    double squares = 0;
    for (const double change : changes)
        squares += std::min(change, limit) * std::min(change, limit);
    return changes.empty() ? unknown : std::sqrt(squares / static_cast<double>(changes.size()));
}

bool Signal::oscillates(FrameRange frames) const {
    constexpr double minReversal = 0.4;
    const auto changeOn = [&](FrameIndex frame) {
        return (*this)[frame].velocity - (*this)[frame - 1].velocity;
    };
    const auto lags = static_cast<FrameIndex>(
        std::clamp(smoothingSeconds / std::max((*this)[frames.first].seconds, 1e-4), 2.0, 16.0));
    for (FrameIndex lag = 1; lag <= lags; ++lag) {
        double product = 0;
        double squares = 0;
        for (FrameIndex frame = frames.first; frame <= frames.last; ++frame) {
            const Point now = changeOn(frame);
            const Point later = changeOn(frame + lag);
            if (isFinite(now + later)) {
                product += dot(now, later);
                squares += (dot(now, now) + dot(later, later)) / 2;
            }
        }
        if (product < -minReversal * squares)
            return true;
    }
    return false;
}

double Signal::amplitude(FrameRange frames) const {
    std::vector<double> strays;
    for (FrameIndex frame = frames.first; frame <= frames.last; frame += strideOver(frames)) {
        // Measured against the means before and after, which cancels a steady velocity.
        const auto reach = static_cast<FrameIndex>(
            std::clamp(smoothingSeconds / std::max((*this)[frame].seconds, 1e-4), 2.0, 64.0));
        Point place;
        Point placeSum;
        Point here;
        double time = 0;
        double timeSum = 0;
        double now = 0;
        for (FrameIndex other = frame - reach + 1; other <= frame + reach; ++other) {
            place = place + (*this)[other].move();
            time += (*this)[other].seconds;
            placeSum = placeSum + place;
            timeSum += time;
            if (other == frame) {
                here = place;
                now = time;
            }
        }
        const double count = 2.0 * reach + 1;
        const Point course = placeSum * (1 / count) + place * ((now - timeSum / count) / time);
        if (const double stray = lengthOf(here - course) * (*this)[frame].pixelsPerUnit; std::isfinite(stray))
            strays.push_back(stray);
    }
    return quantile(strays, 0.95);
}

Spikes Signal::spikesIn(FrameRange frames) const {
    return {std::ranges::lower_bound(m_spikes, frames.first, {}, &Spike::frame),
            std::ranges::upper_bound(m_spikes, frames.last, {}, &Spike::frame)};
}

const Spike* Signal::spikeAt(FrameIndex frame) const {
    const Spikes found = spikesIn({frame, frame});
    return found.empty() ? nullptr : found.data();
}

std::vector<Spikes> Signal::episodes() const {
    const auto isPause = [&](const Spike& a, const Spike& b) {
        double seconds = 0;
        for (FrameIndex frame = a.frame + 1; frame <= b.frame && seconds <= maxPauseSeconds; ++frame)
            seconds += m_steps[frame].seconds;
        return seconds > maxPauseSeconds && b.frame - a.frame > minPauseSteps;
    };
    std::vector<Spikes> runs;
    for (auto first = m_spikes.begin(); first != m_spikes.end();) {
        auto end = std::adjacent_find(first, m_spikes.end(), isPause);
        if (end != m_spikes.end())
            ++end;
        runs.emplace_back(first, end);
        first = end;
    }
    return runs;
}

void Signal::dropSpikes(const std::vector<bool>& frames) {
    std::erase_if(m_spikes, [&](const Spike& spike) { return frames[spike.frame]; });
}

} // namespace camscope::diagnosis
