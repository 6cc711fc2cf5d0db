#include "core/model/run/run.h"

#include <algorithm>
#include <cassert>

namespace camscope {
namespace {

bool isSameLane(const Lane& a, const Lane& b) {
    return a.topic == b.topic && a.slot == b.slot;
}

} // namespace

Run::Run(RecordingPtr recording, EditList edits)
    : m_recording(std::move(recording)), m_timebase(*m_recording), m_edits(std::move(edits)),
      m_groups(groupsInUse(*m_recording, m_edits)), m_lanes(camera().lanes(m_groups)) {}

void Run::setEdits(EditList edits) {
    const auto changed = firstChange(m_edits, edits);
    if (!changed)
        return;
    m_edits = std::move(edits);
    forgetFrom(*changed);
    findGroups();
}

void Run::extend(RecordingPtr longer) {
    m_recording = std::move(longer);
    m_timebase = Timebase(*m_recording);
    forgetFrom(m_computed);
    findGroups();
}

void Run::findGroups() {
    // A slot that comes into use was empty on the frames that are kept, so its lane starts empty.
    m_groups = groupsInUse(*m_recording, m_edits);
    std::vector<Lane> lanes = camera().lanes(m_groups);
    for (Lane& lane : lanes) {
        const auto old = std::ranges::find_if(m_lanes, [&](const Lane& l) { return isSameLane(l, lane); });
        if (old != m_lanes.end())
            lane.spans = std::move(old->spans);
    }
    m_lanes = std::move(lanes);
}

void Run::forgetFrom(FrameIndex frame) {
    const FrameIndex intervals = std::min(frame, m_computed) / checkpointInterval;
    m_checkpoints.resize(static_cast<std::size_t>(intervals));
    m_computed = intervals * checkpointInterval;
    m_fault.reset();
    for (Lane& lane : m_lanes)
        lane.forgetFrom(m_computed);
}

void Run::advanceThrough(FrameIndex frame) {
    if (finished() || frame < m_computed)
        return;
    // Stopping only on a checkpoint means that no frame is ever computed twice.
    Stepper stepper = stepperBefore(m_computed);
    while (!stepper.atEnd() && (m_computed <= frame || m_computed % checkpointInterval != 0)) {
        if (auto fault = stepper.step()) {
            m_fault = std::move(fault);
            return;
        }
        for (Lane& lane : m_lanes)
            lane.extend(m_computed, camera().mark(lane, stepper.data()));
        if (++m_computed % checkpointInterval == 0) {
            const auto state = stepper.data().state();
            m_checkpoints.push_back(
                std::make_shared<const std::vector<std::byte>>(state.begin(), state.end()));
        }
    }
}

bool Run::reaches(FrameIndex frame) const {
    return frame >= 0 && frame < (m_fault ? m_recording->frameCount : m_computed);
}

FrameSnapshot Run::snapshotAt(FrameIndex frame) const {
    assert(reaches(frame));
    FrameSnapshot snapshot{m_recording, frame, {}, {}, {}, frame >= m_computed};
    const FrameIndex reached = std::min(frame, m_computed);
    const FrameIndex trailStart = m_timebase.frameAfter(reached, -trailSeconds);
    Stepper stepper = stepperBefore(trailStart);
    while (stepper.next() < reached) {
        stepper.stepOrThrow();
        if (stepper.next() <= trailStart)
            continue;
        snapshot.trail.push_back(camera().lens(stepper.data()));
        if (const std::optional<Point> subject = camera().subject(stepper.data()))
            snapshot.subjectTrail.push_back(*subject);
    }
    // Past a fault the inputs are still this frame's, so that the user can see and fix the bad edit.
    if (frame > reached)
        stepper.resume(frame, FrameData(stepper.data()).state());
    stepper.step(&snapshot.before);
    snapshot.after = snapshot.stopped ? snapshot.before : stepper.data();
    return snapshot;
}

Stepper Run::stepperBefore(FrameIndex frame) const {
    Stepper stepper(*m_recording, m_edits);
    if (const FrameIndex intervals = frame / checkpointInterval; intervals > 0)
        stepper.resume(intervals * checkpointInterval,
                       *m_checkpoints[static_cast<std::size_t>(intervals - 1)]);
    return stepper;
}

} // namespace camscope
