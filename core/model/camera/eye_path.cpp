#include "core/model/camera/eye_path.h"

#include "camscope/model/stepper.h"
#include "core/model/run/event_legend.h"
#include "core/model/scene/geometry.h"

#include <cmath>
#include <queue>

namespace camscope {
namespace {

/// Some frames that are drawn as one straight line, and the frame that is farthest from where that puts it.
struct Chord {
    FrameRange frames;
    FrameIndex worst = 0;
    double squaredError = 0;

    bool operator<(const Chord& other) const { return squaredError < other.squaredError; }
};

/// The line is gone along at an even speed, so that a corner is also kept where only the speed changes.
Chord chordOver(std::span<const Point> eyes, FrameRange frames) {
    Chord chord{frames};
    const Point from = eyes[frames.first];
    const Point step = (eyes[frames.last] - from) * (1.0 / (frames.last - frames.first));
    for (FrameIndex frame = frames.first + 1; frame < frames.last; ++frame) {
        const Point off = eyes[frame] - (from + step * static_cast<double>(frame - frames.first));
        if (dot(off, off) > chord.squaredError)
            chord = {frames, frame, dot(off, off)};
    }
    return chord;
}

template <class T>
std::vector<T> evenSample(std::vector<T> all, std::size_t most) {
    if (all.size() <= most)
        return all;
    for (std::size_t i = 0; i < most; ++i)
        all[i] = all[i * all.size() / most];
    all.resize(most);
    return all;
}

} // namespace

EyePath::EyePath(std::vector<Point> eyes, const EventList& events)
    : m_eyes(std::move(eyes)), m_travelled(m_eyes.size()) {
    const auto size = static_cast<FrameIndex>(m_eyes.size());
    std::vector<bool> jumps(m_eyes.size());
    for (const Event& event : events) {
        if (event.frames.first >= size)
            continue;
        if (event.kind == EventKind::Snap || event.kind == EventKind::Cut)
            jumps[event.frames.first] = true;
        if (!legendEntryOf(event.kind).isUsual)
            m_marks.push_back({event.frames.first, event.kind});
    }
    m_marks = evenSample(std::move(m_marks), maxMarks);

    std::vector<double> speeds;
    for (FrameIndex frame = 1; frame < size; ++frame) {
        const Point move = m_eyes[frame] - m_eyes[frame - 1];
        const double speed = lengthOf(move);
        const bool isBreak = jumps[frame] || !std::isfinite(speed);
        m_travelled[frame] = m_travelled[frame - 1] + (isBreak ? 0 : speed);
        if (isBreak)
            m_breaks.push_back(frame);
        else if (speed > 0)
            speeds.push_back(speed);
    }
    if (speeds.empty())
        return;
    const auto fast = speeds.begin() + std::ssize(speeds) * 19 / 20;
    std::ranges::nth_element(speeds, fast);
    m_fastSpeed = *fast;
    findCorners();
}

EyePath EyePath::of(const Recording& recording, const EditList& edits, const EventList& events,
                    const std::stop_token& stop) {
    const CameraModel& camera = recording.camera();
    std::vector<const Column*> gapped;
    for (const std::string& name : camera.info().poseColumns) {
        if (const Column* column = recording.findColumn(name);
            column != nullptr && column->hasGaps() && recording.playsBack())
            gapped.push_back(column);
    }
    std::vector<Point> eyes;
    eyes.reserve(recording.frameCount);
    for (Stepper stepper(recording, edits); !stepper.atEnd() && !stop.stop_requested() && !stepper.step();) {
        const bool isGap = std::ranges::any_of(
            gapped, [&](const Column* column) { return column->isGap(stepper.next() - 1); });
        eyes.push_back(isGap ? Point{std::numeric_limits<double>::quiet_NaN()}
                             : camera.lens(stepper.data()).eye);
    }
    return {std::move(eyes), events};
}

/// Douglas and Peucker's method, always splitting the worst chord next.
void EyePath::findCorners() {
    const auto last = static_cast<FrameIndex>(m_eyes.size()) - 1;
    // Starting from short chords bounds the work on a path that keeps coming back to one place.
    constexpr FrameIndex firstChords = 256;
    for (FrameIndex frame = 0; frame < last; frame += last / firstChords + 1)
        m_corners.push_back(frame);
    m_corners.push_back(last);
    for (const FrameIndex frame : evenSample(m_breaks, maxCorners / 4))
        m_corners.insert(m_corners.end(), {frame - 1, frame});
    std::ranges::sort(m_corners);
    m_corners.erase(std::ranges::unique(m_corners).begin(), m_corners.end());

    std::priority_queue<Chord> chords;
    for (std::size_t i = 1; i < m_corners.size(); ++i)
        chords.push(chordOver(m_eyes, {m_corners[i - 1], m_corners[i]}));
    while (m_corners.size() < maxCorners && chords.top().squaredError > 0) {
        const Chord chord = chords.top();
        chords.pop();
        m_corners.push_back(chord.worst);
        chords.push(chordOver(m_eyes, {chord.frames.first, chord.worst}));
        chords.push(chordOver(m_eyes, {chord.worst, chord.frames.last}));
    }
    std::ranges::sort(m_corners);
}

std::vector<EyePath::Leg> EyePath::legsAround(FrameIndex cursor) const {
    std::vector<Leg> legs;
    for (std::size_t i = 1; i < m_corners.size(); ++i) {
        const FrameRange chord{m_corners[i - 1], m_corners[i]};
        const FrameIndex exactFrom = std::clamp(cursor - exactFrames, chord.first, chord.last);
        const FrameIndex exactTo = std::clamp(cursor + exactFrames, chord.first, chord.last);
        addLeg(legs, {chord.first, exactFrom});
        for (FrameIndex frame = exactFrom; frame < exactTo; ++frame)
            addLeg(legs, {frame, frame + 1});
        addLeg(legs, {exactTo, chord.last});
    }
    return legs;
}

void EyePath::addLeg(std::vector<Leg>& legs, FrameRange frames) const {
    if (frames.first == frames.last)
        return;
    if (const auto next = std::ranges::upper_bound(m_breaks, frames.first);
        next != m_breaks.end() && *next <= frames.last)
        return;
    const double speed =
        (m_travelled[frames.last] - m_travelled[frames.first]) / (frames.last - frames.first);
    legs.push_back({frames, static_cast<float>(std::min(1.0, speed / m_fastSpeed))});
}

} // namespace camscope
