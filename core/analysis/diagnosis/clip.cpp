#include "core/analysis/diagnosis/clip.h"

#include <numeric>
#include <utility>

namespace camscope::diagnosis {
namespace {

/// After a longer wait the game was paused or loading, and the camera may be anywhere.
constexpr double pauseSeconds = 1;

/// The typical value of `measure` over the samples for which it is not NaN, if those are at least half.
template <class Measure>
double medianOver(std::span<const Sample> samples, Measure measure) {
    const std::size_t stride = samples.size() / 512 + 1;
    std::vector<double> values;
    std::size_t asked = 0;
    for (std::size_t i = 0; i < samples.size(); i += stride) {
        asked += isFinite(samples[i].lens.eye) ? 1 : 0;
        if (const double value = measure(samples[i]); std::isfinite(value))
            values.push_back(value);
    }
    return !values.empty() && 2 * values.size() >= asked ? quantile(values, 0.5) : unknown;
}

/// How far the eye goes in a second of brisk motion. For one that only ever jumps, its shortest jump.
double travelScale(std::span<const Sample> samples) {
    constexpr std::size_t window = 8;
    std::vector<double> speeds;
    double shortest = std::numeric_limits<double>::infinity();
    for (std::size_t last = window; last < samples.size(); last += window) {
        std::size_t moves = 0;
        for (std::size_t i = last - window; i < last; ++i) {
            if (const double move = lengthOf(samples[i + 1].lens.eye - samples[i].lens.eye); move > 0) {
                shortest = std::min(shortest, move);
                ++moves;
            }
        }
        const Sample& first = samples[last - window];
        const double speed =
            lengthOf(samples[last].lens.eye - first.lens.eye) / (samples[last].seconds - first.seconds);
        if (moves > 2 && speed > 0)
            speeds.push_back(speed);
    }
    return speeds.empty() ? shortest : quantile(speeds, 0.75);
}

/// How far away the things are that the viewer watches, which decides how much a move of the eye shows.
class Depth {
public:
    Depth(const Footage& footage, std::span<const Sample> samples) {
        const auto toVisibleSubject = [](const Sample& sample) {
            return isInPicture(sample.lens, placeOnScreen(sample.lens, sample.subject)) ? toSubject(sample)
                                                                                        : unknown;
        };
        m_usual = medianOver(samples, footage.knowsDirection ? +toVisibleSubject : toSubject);
        if (m_usual > 0) {
            m_measure = toSubject;
            return;
        }
        m_usual = footage.lookAt ? medianOver(samples, toLookAt) : unknown;
        // Many games log the eye plus a unit vector as their look-at.
        if (m_usual > 0 && std::abs(m_usual - 1) > 0.01)
            m_measure = toLookAt;
        else
            m_usual = travelScale(samples);
    }

    double at(const Sample& sample) const {
        const double depth = m_measure != nullptr ? m_measure(sample) : unknown;
        return std::isfinite(depth) ? std::max(depth, m_usual / 4) : m_usual;
    }

private:
    static double toSubject(const Sample& sample) { return lengthOf(sample.subject - sample.lens.eye); }
    static double toLookAt(const Sample& sample) { return lengthOf(sample.lens.lookAt - sample.lens.eye); }

    double (*m_measure)(const Sample&) = nullptr;
    double m_usual = unknown;
};

/// The steps of every part, in the order of Part.
std::array<std::vector<Step>, 5> stepsOf(const Footage& footage, std::span<const Sample> samples,
                                         std::span<const double> seconds) {
    std::array<std::vector<Step>, 5> parts;
    for (std::vector<Step>& steps : parts)
        steps.resize(samples.size());
    auto& [eye, aim, fov, subject, onScreen] = parts;

    const Depth depth(footage, samples);
    Point lastPlace = nowhere;
    for (std::size_t i = 0; i < samples.size(); ++i) {
        const Lens& lens = samples[i].lens;
        Point place = placeOnScreen(lens, samples[i].subject);
        if (!footage.knowsDirection || !isInPicture(lens, place))
            place = nowhere;
        const Point shift = place - std::exchange(lastPlace, place);
        const double time = seconds[i];
        for (std::vector<Step>& steps : parts)
            steps[i].seconds = time;
        const bool isTimed = time > 0 && time < pauseSeconds;
        if (i == 0 || !isTimed || !isFinite(lens.eye - samples[i - 1].lens.eye))
            continue;

        const Sample& before = samples[i - 1];
        const double rate = 1 / time;
        const double focal = focalLength(before.lens);
        const double scale = focal / depth.at(before);
        const double eyeRounding = footage.eye.at(lens.eye);
        const double subjectRounding = footage.subject.at(samples[i].subject);
        eye[i] = {(lens.eye - before.lens.eye) * rate, time, scale, eyeRounding};
        subject[i] = {(samples[i].subject - before.subject) * rate, time, scale, subjectRounding};

        // As an angle, to first order.
        const double half = lens.halfHeight;
        const double widening = 2 * (half - before.lens.halfHeight) / (1 + half * before.lens.halfHeight);
        fov[i] = {{widening * rate, 0, 0}, time, focal * (1 + half * half) / 2, footage.fovStep * 0.6};
        if (!footage.knowsDirection)
            continue;

        // Near the pole, the roll magnifies the rounding of the direction.
        const double angle = footage.aimRounding(lens);
        const double level = std::max(lengthOf(cross(lens.forward, footage.axes.up)), 0.01);
        aim[i] = {turnBetween(before.lens, lens) * rate, time, focal, angle / level};
        const double toSubject = dot(samples[i].subject - lens.eye, lens.forward);
        const double byZoom =
            widening != 0 ? lengthOf(place) * footage.fovStep / std::sin(2 * std::atan(half)) : 0;
        onScreen[i] = {shift * rate, time, 1,
                       focal * (angle + (eyeRounding + subjectRounding) / toSubject) + byZoom};
    }
    return parts;
}

/// Whether `point` moves much more smoothly from frame to frame than by the clock. Nothing if it is still.
template <class PointOf>
std::optional<bool> ignoresClock(std::span<const Sample> samples, PointOf pointOf) {
    std::size_t byFrame = 0;
    std::size_t byClock = 0;
    for (std::size_t i = 2; i < samples.size(); i += samples.size() / 4096 + 1) {
        const Point move = pointOf(samples[i]) - pointOf(samples[i - 1]);
        const Point last = pointOf(samples[i - 1]) - pointOf(samples[i - 2]);
        const double stretch =
            (samples[i].seconds - samples[i - 1].seconds) / (samples[i - 1].seconds - samples[i - 2].seconds);
        const double even = lengthOf(move - last);
        const double timed = lengthOf(move - last * stretch);
        byFrame += 2 * even < timed ? 1 : 0;
        byClock += 2 * timed < even ? 1 : 0;
    }
    return byFrame + byClock == 0 ? std::nullopt : std::optional(byFrame > 4 * byClock);
}

} // namespace

Point turnBetween(const Lens& from, const Lens& to) {
    const Point sine =
        (cross(from.right, to.right) + cross(from.up, to.up) + cross(from.forward, to.forward)) * 0.5;
    const double cosine =
        (dot(from.right, to.right) + dot(from.up, to.up) + dot(from.forward, to.forward) - 1) / 2;
    const double size = lengthOf(sine);
    if (cosine > 0.9999)
        return sine * (1 + size * size / 6);
    // A half turn has no sine to give its axis, which then lies midway between a vector's two places.
    const Point axis = size > 1e-6
                           ? sine
                           : std::max({from.right + to.right, from.up + to.up, from.forward + to.forward},
                                      [](Point a, Point b) { return dot(a, a) < dot(b, b); });
    return axis * (std::atan2(size, cosine) / lengthOf(axis));
}

Clip::Clip(const Footage& footage, std::span<const Sample> samples)
    : m_footage(footage), m_samples(samples), m_explained(samples.size()) {
    std::vector<double> times;
    for (FrameIndex first = 0; first < size(); first += blockSteps) {
        times.clear();
        const FrameIndex end = std::min(first + blockSteps * 3 / 2, size());
        for (FrameIndex frame = std::max(first - blockSteps / 2, 1); frame < end; ++frame)
            times.push_back(secondsOf({frame, frame}));
        // A mean, since the median of a clock with few digits is off by up to half a digit.
        const double limit = longFrame * quantile(times, 0.5) + footage.clockStep;
        std::erase_if(times, [&](double time) { return time > limit; });
        m_usualSeconds.push_back(std::reduce(times.begin(), times.end()) /
                                 std::max(static_cast<double>(times.size()), 1.0));
    }

    const std::vector<double> seconds = stepSeconds();
    // A game may move by all of a long frame's time, or cap it.
    std::vector<double> slack(samples.size(), 2 * footage.clockStep);
    for (FrameIndex frame = 1; frame < size(); ++frame)
        slack[frame] += isHitch(frame) ? 1.1 * (seconds[frame] - usualSeconds(frame)) : 0;
    std::array parts = stepsOf(footage, samples, seconds);
    for (std::size_t part = 0; part < parts.size(); ++part)
        m_signals[part] = Signal(std::move(parts[part]), slack);
}

std::vector<double> Clip::stepSeconds() const {
    // A game with a fixed step may be logged with the time of day, whose unevenness is not the camera's.
    const auto eye = ignoresClock(m_samples, [](const Sample& each) { return each.lens.eye; });
    const auto subject = ignoresClock(m_samples, [](const Sample& each) { return each.subject; });
    const auto aim = ignoresClock(m_samples, [](const Sample& each) { return each.lens.forward; });
    const bool isFixed = eye.value_or(aim.value_or(false)) && subject.value_or(true);
    std::vector<double> usual = m_usualSeconds;
    const double overall = quantile(usual, 0.5);

    std::vector<double> seconds(m_samples.size());
    for (FrameIndex frame = 1; frame < size(); ++frame) {
        const double time = secondsOf({frame, frame});
        const bool isUsual = std::abs(time - overall) <= m_footage.clockStep;
        seconds[frame] = (isFixed && time < pauseSeconds) || isUsual ? overall : time;
    }
    return seconds;
}

void Clip::report(Symptom symptom) {
    if (symptom.frameRate == 0)
        symptom.frameRate = 1 / usualSeconds(symptom.worst);
    m_symptoms.push_back(std::move(symptom));
}

void Clip::explain(FrameRange frames) {
    std::fill(m_explained.begin() + std::max(frames.first, 0),
              m_explained.begin() + std::min(frames.last + 1, size()), true);
}

void Clip::cutOut(FrameRange frames) {
    explain(frames);
    for (Signal& signal : m_signals) {
        for (FrameIndex frame = frames.first; frame <= std::min(frames.last, size() - 1); ++frame)
            signal.forget(frame);
    }
}

void Clip::settle() {
    for (Signal& signal : m_signals)
        signal.dropSpikes(m_explained);
}

} // namespace camscope::diagnosis
