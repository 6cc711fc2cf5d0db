#include "core/analysis/score/scorecard.h"

#include "camscope/model/rig.h"
#include "camscope/model/simulate.h"
#include "core/model/scene/geometry.h"

#include <algorithm>
#include <cmath>

namespace camscope {
namespace {

constexpr FrameIndex blockFrames = 1024;

/// `frames` must not start before the last of `spans` does.
void extend(std::vector<FrameRange>& spans, FrameRange frames) {
    if (!spans.empty() && frames.first <= spans.back().last + 1)
        spans.back().last = std::max(spans.back().last, frames.last);
    else
        spans.push_back(frames);
}

FrameIndex countWithin(std::span<const FrameRange> spans, FrameRange frames) {
    FrameIndex count = 0;
    for (auto span = std::ranges::lower_bound(spans, frames.first, {}, &FrameRange::last);
         span != spans.end() && span->first <= frames.last; ++span)
        count += std::max(0, std::min(span->last, frames.last) - std::max(span->first, frames.first) + 1);
    return count;
}

void raise(std::optional<Peak>& peak, const std::optional<Peak>& later) {
    if (later && (!peak || later->value > peak->value))
        peak = later;
}

float floatLengthOf(Vec3<double> vector) {
    const double length = lengthOf(vector);
    return length <= std::numeric_limits<float>::max() ? static_cast<float>(length)
                                                       : std::numeric_limits<float>::quiet_NaN();
}

bool isTestedOnScreen(const Schema& schema, const Group& group) {
    return group.slot && std::ranges::any_of(group.fields, [&](FieldId field) {
               return schema[field].name.ends_with(".on_screen");
           });
}

} // namespace

void EyeMotion::add(const EyeMotion& later) {
    travel += later.travel;
    raise(speed, later.speed);
    raise(acceleration, later.acceleration);
}

ScoreSheet::ScoreSheet(const Recording& recording, const EditList& edits, const EventList& events,
                       std::span<const Vec3<double>> eyePath)
    : m_frameCount(static_cast<FrameIndex>(eyePath.size())), m_hasRules(canSimulate(recording)),
      m_hasEye(recording.schema().find("eye.x") != nullptr) {
    listSubjects(recording, edits);
    for (const Event& event : events) {
        if (event.kind == EventKind::OffScreen) {
            noteOffScreen(recording, event);
        } else if (event.kind == EventKind::Clamp) {
            extend(m_held, event.frames);
            extend(spansOf(m_heldBy, event.text, std::nullopt), event.frames);
        } else if (event.kind == EventKind::Snap) {
            extend(m_snaps, event.frames);
        } else if (event.kind == EventKind::Cut) {
            extend(m_cuts, event.frames);
        } else if (event.kind == EventKind::Pop) {
            for (const FrameRange frames : occurrencesOf(event))
                m_pops.push_back({frames.first, frames.first});
        }
        if (isFault(event.kind))
            m_problems.emplace_back(occurrencesOf(event).begin(), occurrencesOf(event).end());
    }
    std::ranges::sort(m_pops, {}, &FrameRange::first);
    std::ranges::sort(m_heldBy, {}, &Condition::label);
    measure(eyePath);
}

ScoreSheet::Spans& ScoreSheet::spansOf(std::vector<Condition>& conditions, const std::string& label,
                                       std::optional<GroupId> subject) {
    const auto found = std::ranges::find_if(
        conditions, [&](const Condition& each) { return each.subject == subject && each.label == label; });
    return found != conditions.end() ? found->spans
                                     : conditions.emplace_back(Condition{label, subject}).spans;
}

/// A subject that never leaves the picture has a row too.
void ScoreSheet::listSubjects(const Recording& recording, const EditList& edits) {
    const Schema& schema = recording.schema();
    for (const GroupId group : groupsInUse(recording, edits)) {
        if (!isTestedOnScreen(schema, schema[group]))
            continue;
        const std::size_t listed = m_offScreen.size();
        for (const Actor& actor : recording.source.cast) {
            if (actor.group == group)
                spansOf(m_offScreen, actor.name, group);
        }
        if (m_offScreen.size() == listed)
            spansOf(m_offScreen, schema[group].title, group);
    }
}

void ScoreSheet::noteOffScreen(const Recording& recording, const Event& event) {
    const Schema& schema = recording.schema();
    if (!event.owner || !isTestedOnScreen(schema, schema[*event.owner])) {
        extend(spansOf(m_offScreen, event.text, std::nullopt), event.frames);
        return;
    }
    // One actor may take over from another while the subject is out of the picture.
    const GroupId group = *event.owner;
    for (FrameIndex first = event.frames.first; first <= event.frames.last;) {
        FrameIndex last = event.frames.last;
        for (const Actor& actor : recording.source.cast) {
            if (actor.group == group && actor.frames.last >= first)
                last =
                    std::min(last, actor.frames.first > first ? actor.frames.first - 1 : actor.frames.last);
        }
        extend(spansOf(m_offScreen, recording.nameOf(group, first), group), {first, last});
        first = last + 1;
    }
}

void ScoreSheet::measure(std::span<const Vec3<double>> eyePath) {
    constexpr double unknown = std::numeric_limits<double>::quiet_NaN();
    std::vector<bool> jumps(eyePath.size());
    for (const Spans* spans : {&m_snaps, &m_cuts}) {
        for (const FrameRange span : *spans)
            std::fill(jumps.begin() + span.first, jumps.begin() + span.last + 1, true);
    }

    m_speeds.reserve(eyePath.size());
    m_accelerations.reserve(eyePath.size());
    m_blocks.resize(eyePath.size() / blockFrames + 1);
    Vec3<double> lastMove{unknown};
    for (FrameIndex frame = 0; frame < m_frameCount; ++frame) {
        const Vec3<double> move =
            frame == 0 || jumps[frame] ? Vec3<double>{unknown} : eyePath[frame] - eyePath[frame - 1];
        m_speeds.push_back(floatLengthOf(move));
        m_accelerations.push_back(floatLengthOf(move - lastMove));
        m_blocks[frame / blockFrames].add(motionOn(frame));
        lastMove = move;
    }
}

EyeMotion ScoreSheet::motionOn(FrameIndex frame) const {
    EyeMotion motion;
    if (const double speed = m_speeds[frame]; !std::isnan(speed)) {
        motion.travel = speed;
        motion.speed = Peak{speed, frame};
    }
    if (const double acceleration = m_accelerations[frame]; !std::isnan(acceleration))
        motion.acceleration = Peak{acceleration, frame};
    return motion;
}

EyeMotion ScoreSheet::motionOver(FrameRange frames) const {
    EyeMotion motion;
    for (FrameIndex frame = frames.first; frame <= frames.last;) {
        const bool takesBlock = frame % blockFrames == 0 && frames.contains(frame + blockFrames - 1);
        motion.add(takesBlock ? m_blocks[frame / blockFrames] : motionOn(frame));
        frame += takesBlock ? blockFrames : 1;
    }
    return motion;
}

Scorecard ScoreSheet::over(FrameRange frames) const {
    frames = {std::max(frames.first, 0), std::clamp(frames.last, -1, m_frameCount - 1)};
    const auto tallies = [&](const std::vector<Condition>& conditions) {
        std::vector<Tally> counted;
        counted.reserve(conditions.size());
        for (const Condition& condition : conditions)
            counted.push_back({condition.label, countWithin(condition.spans, frames), condition.subject});
        return counted;
    };

    Scorecard card;
    card.frameCount = std::max(0, frames.last - frames.first + 1);
    card.offScreen = tallies(m_offScreen);
    card.heldBy = tallies(m_heldBy);
    if (m_hasRules) {
        card.held = countWithin(m_held, frames);
        card.snaps = countWithin(m_snaps, frames);
    }
    if (!m_cuts.empty())
        card.cuts = countWithin(m_cuts, frames);
    if (m_hasEye) {
        card.eye = motionOver(frames);
        card.pops = countWithin(m_pops, frames);
        card.problems = static_cast<FrameIndex>(std::ranges::count_if(
            m_problems, [&](const Spans& spans) { return countWithin(spans, frames) > 0; }));
    }
    return card;
}

} // namespace camscope
