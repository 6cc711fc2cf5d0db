#include "core/analysis/events/events.h"

#include "core/analysis/diagnosis/diagnoser.h"
#include "core/analysis/diagnosis/findings.h"
#include "core/analysis/diagnosis/level_check.h"
#include "core/analysis/diagnosis/sample_reader.h"
#include "core/analysis/events/knock_outs.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace camscope {
namespace {

/// Joins the same note on frames in a row into one event.
class NoteJoiner {
public:
    explicit NoteJoiner(const Recording& recording) : m_recording(recording) {}

    /// Call for every frame, in order.
    void add(FrameIndex frame, const EventNotes& notes) {
        std::swap(m_open, m_wasOpen);
        m_open.clear();
        for (const EventNote& note : notes) {
            const auto going = std::ranges::find(m_wasOpen, note, &OpenEvent::note);
            if (going == m_wasOpen.end()) {
                m_open.push_back({note, m_events.size()});
                m_events.push_back({note.kind, {frame, frame}, textOf(note, frame), note.owner});
            } else {
                m_open.push_back(*going);
                m_events[going->index].frames.last = frame;
            }
        }
    }

    EventList finish() && { return std::move(m_events); }

private:
    struct OpenEvent {
        EventNote note;
        std::size_t index = 0;
    };

    std::string textOf(const EventNote& note, FrameIndex frame) const {
        if (note.owner && m_recording.schema()[*note.owner].slot)
            return fmt::format("{}: {}", m_recording.nameOf(*note.owner, frame), note.text);
        return std::string(note.text);
    }

    const Recording& m_recording;
    EventList m_events;
    std::vector<OpenEvent> m_open;
    std::vector<OpenEvent> m_wasOpen;
};

/// One coordinate of the eye as it is shown.
class EyeCoordinate {
public:
    EyeCoordinate(const Recording& recording, std::string_view name)
        : m_field(recording.schema().find(name)),
          m_recorded(recording.playsBack() ? recording.findColumn(name) : nullptr) {}

    double at(FrameIndex frame, const FrameData& data) const {
        if (m_recorded != nullptr && m_recorded->isGap(frame))
            return std::numeric_limits<double>::quiet_NaN();
        return m_field == nullptr ? 0 : data.get(*m_field).number();
    }

private:
    const Field* m_field;
    const Column* m_recorded;
};

/// Adds what the rig has said of a frame.
diagnosis::Sample withNotes(diagnosis::Sample sample, const EventNotes& notes) {
    for (const EventNote& note : notes) {
        sample.isCut = sample.isCut || note.kind == EventKind::Snap || note.kind == EventKind::Cut;
        sample.isShaken = sample.isShaken || note.kind == EventKind::Quake;
    }
    return sample;
}

} // namespace

Walk walkRun(const Recording& recording, const EditList& edits, const std::stop_token& stop,
             const std::function<void(const FrameData&)>& visit, const Levels& levels) {
    const EyeCoordinate x(recording, "eye.x");
    const EyeCoordinate y(recording, "eye.y");
    const EyeCoordinate z(recording, "eye.z");
    Walk walk;
    walk.eyePath.reserve(recording.frameCount);

    const diagnosis::SampleReader reader(recording);
    diagnosis::Diagnoser diagnoser(reader.footage());
    diagnosis::LevelCheck levelCheck(levels, recording.camera().info().knowsDirection);
    NoteJoiner joiner(recording);
    FrameData before;
    EventNotes notes;
    for (Stepper stepper(recording, edits); !stepper.atEnd() && !stop.stop_requested();) {
        const FrameIndex frame = stepper.next();
        walk.fault = stepper.step(&before);
        if (walk.fault)
            break;
        const FrameData& after = stepper.data();
        notes.clear();
        recording.camera().noteEvents(before, after, notes);
        joiner.add(frame, notes);
        const diagnosis::Sample sample = withNotes(reader.at(frame, after), notes);
        diagnoser.add(sample);
        levelCheck.add(sample);
        walk.eyePath.push_back({x.at(frame, after), y.at(frame, after), z.at(frame, after)});
        if (visit)
            visit(after);
    }

    EventList events =
        withKnockOuts(std::move(joiner).finish(), recording, static_cast<FrameIndex>(walk.eyePath.size()));
    diagnosis::Symptoms symptoms = std::move(diagnoser).finish();
    std::ranges::move(levelCheck.symptoms(symptoms), std::back_inserter(symptoms));
    walk.events = mergeEvents(std::move(events), diagnosis::eventsOf(std::move(symptoms), recording));
    walk.hints = levelCheck.hints();
    return walk;
}

EventList problemsAmong(const EventList& events) {
    EventList problems;
    std::ranges::copy_if(events, std::back_inserter(problems), isFault, &Event::kind);
    std::ranges::stable_sort(problems, std::greater(),
                             [](const Event& event) { return event.finding ? event.finding->pixels : 0; });
    return problems;
}

EventList eventsOver(std::span<const FrameRange> ranges, EventKind kind) {
    EventList events;
    events.reserve(ranges.size());
    for (const FrameRange range : ranges) {
        const std::int64_t count = std::int64_t{range.last} - range.first + 1;
        events.push_back({kind, range, counted(count, "frame")});
    }
    return events;
}

EventList mergeEvents(EventList events, EventList others) {
    EventList merged;
    merged.reserve(events.size() + others.size());
    std::merge(std::move_iterator(events.begin()), std::move_iterator(events.end()),
               std::move_iterator(others.begin()), std::move_iterator(others.end()),
               std::back_inserter(merged),
               [](const Event& a, const Event& b) { return a.frames.first < b.frames.first; });
    return merged;
}

} // namespace camscope
