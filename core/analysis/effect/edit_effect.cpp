#include "core/analysis/effect/edit_effect.h"

#include "camscope/model/stepper.h"
#include "core/model/edit/edit_scope.h"
#include "core/model/scene/geometry.h"

#include <fmt/format.h>

#include <cmath>

namespace camscope {
namespace {

double degreesBetween(Point unitA, Point unitB) {
    return 2 * std::asin(std::min(1.0, lengthOf(unitA - unitB) / 2)) * degreesPerRadian;
}

/// By ViewChange::Part.
std::array<double, 3> differencesOf(const Lens& a, const Lens& b) {
    const auto fovChange = [](double halfA, double halfB) {
        return 2 * std::abs(std::atan(halfA) - std::atan(halfB)) * degreesPerRadian;
    };
    return {lengthOf(a.eye - b.eye),
            std::max(degreesBetween(a.forward, b.forward), degreesBetween(a.up, b.up)),
            fovChange(a.halfHeight, b.halfHeight) > 0 ? fovChange(a.halfHeight, b.halfHeight)
                                                      : fovChange(a.halfWidth, b.halfWidth)};
}

std::string framesPhrase(const Recording& recording, FrameRange frames) {
    const std::int64_t first = recording.numberOf(frames.first);
    return frames.first == frames.last
               ? fmt::format("on frame {}", first)
               : fmt::format("on frames {} to {}", first, recording.numberOf(frames.last));
}

std::string changePhrase(const Recording& recording, const ViewChange& change) {
    constexpr std::array verbs{"moves the eye", "turns the view", "changes the field of view"};
    const std::string amount =
        change.peak >= 100 ? fmt::format("{:.0f}", change.peak) : fmt::format("{:.3g}", change.peak);
    return fmt::format("{} {}, by {}{}{}", verbs.at(static_cast<std::size_t>(change.part)),
                       framesPhrase(recording, change.frames),
                       change.frames.first == change.frames.last ? "" : "up to ", amount,
                       change.part == ViewChange::Part::Eye ? "" : "°");
}

std::string subjectPhrase(const Schema& schema, const EditList& edits) {
    if (edits.size() != 1)
        return fmt::format("Changing {} values", edits.size());
    const Edit& edit = edits.front();
    const Field& field = schema[edit.field];
    const std::string_view label = field.labelOf(edit.value);
    const std::string value =
        label.empty() ? toText(edit.value) : fmt::format("{} ({})", toText(edit.value), label);
    if (field.kind != FieldKind::State)
        return fmt::format("Setting {} to {}", field.name, value);
    return holdsState(schema, edit) ? fmt::format("Holding {} at {}", field.name, value)
                                    : fmt::format("Setting {} to {} once", field.name, value);
}

/// Tries other ways of making the edits that were added.
class Trials {
public:
    Trials(const EditedRecording& before, EditList added, std::stop_token stop)
        : m_before(before), m_schema(before.recording->schema()), m_added(std::move(added)),
          m_stop(std::move(stop)) {}

    /// Each gives the first frame that the alternative changes, if it has offered one.
    std::optional<FrameIndex> offerParameter(EditEffect& effect) const {
        const auto governor = m_schema[m_added.front().field].governor;
        if (m_added.size() != 1 || !governor || !m_schema[*governor].accepts(m_added.front().value))
            return std::nullopt;
        return offer(effect, {fmt::format("Set {} Instead", m_schema[*governor].name),
                              {{*governor, m_added.front().value, {}}}});
    }

    std::optional<FrameIndex> offerHolding(EditEffect& effect) const {
        return offerOver(effect, "Hold It From There On", true,
                         {m_added.front().frames.first, FrameRange::open});
    }

    std::optional<FrameIndex> offerWholeRecording(EditEffect& effect) const {
        return offerOver(effect, "Apply to the Whole Recording", false, {});
    }

    /// Whether the run had the new values already, on the first frame of each.
    bool wereThereAlready() const {
        return std::ranges::all_of(m_added, [&](const Edit& edit) {
            Stepper stepper(*m_before.recording, m_before.edits);
            FrameData found;
            while (!stepper.atEnd() && stepper.next() <= edit.frames.first && !m_stop.stop_requested()) {
                if (stepper.step(&found))
                    return false;
            }
            return found.size() > 0 && found.get(m_schema[edit.field]) == edit.value;
        });
    }

private:
    std::optional<FrameIndex> offerOver(EditEffect& effect, const char* label, bool isForState,
                                        FrameRange frames) const {
        EditList edits = m_added;
        for (Edit& edit : edits) {
            const Field& field = m_schema[edit.field];
            if ((field.kind == FieldKind::State) == isForState && !field.oneShot)
                edit.frames = frames;
        }
        return edits == m_added ? std::nullopt : offer(effect, {label, std::move(edits)});
    }

    std::optional<FrameIndex> offer(EditEffect& effect, Alternative alternative) const {
        EditedRecording tried = m_before;
        tried.edits.insert(tried.edits.end(), alternative.edits.begin(), alternative.edits.end());
        const auto change = findViewChange(m_before, tried, m_stop);
        if (!change)
            return std::nullopt;
        effect.alternatives.push_back(std::move(alternative));
        return change->frames.first;
    }

    const EditedRecording& m_before;
    const Schema& m_schema;
    EditList m_added;
    std::stop_token m_stop;
};

} // namespace

std::optional<ViewChange> findViewChange(const EditedRecording& before, const EditedRecording& after,
                                         const std::stop_token& stop) {
    std::array<std::optional<ViewChange>, 3> changes;
    Stepper old(*before.recording, before.edits);
    Stepper now(*after.recording, after.edits);
    for (FrameIndex frame = 0; !old.atEnd() && !now.atEnd() && !stop.stop_requested(); ++frame) {
        if (old.step() || now.step())
            break;
        const std::array differences = differencesOf(before.recording->camera().lens(old.data()),
                                                     after.recording->camera().lens(now.data()));
        for (std::size_t part = 0; part < changes.size(); ++part) {
            std::optional<ViewChange>& change = changes.at(part);
            const double difference = differences.at(part);
            if (!(difference > 0))
                continue;
            if (!change)
                change = {static_cast<ViewChange::Part>(part), {frame, frame}};
            change->frames.last = frame;
            if (difference > change->peak) {
                change->peak = difference;
                change->peakFrame = frame;
            }
        }
    }
    return changes[0] ? changes[0] : changes[1] ? changes[1] : changes[2];
}

EditEffect explainEdits(const EditedRecording& before, const EditedRecording& after,
                        const std::stop_token& stop) {
    const Recording& recording = *after.recording;
    const EditList added = newEdits(before.edits, after.edits);
    if (added.empty())
        return {};
    EditEffect effect{subjectPhrase(recording.schema(), added)};
    const auto change = findViewChange(before, after, stop);
    effect.text += change ? ' ' + changePhrase(recording, *change) + '.' : " does not change the view";
    if (change)
        effect.peakFrame = change->peakFrame;
    // A guest's camera is played back, so nothing else can be tried on it here.
    if (recording.playsBack()) {
        effect.text += change ? "" : ".";
        return effect;
    }

    const Trials trials(before, added, stop);
    if (!change && trials.wereThereAlready()) {
        effect.text += ": it had that value already.";
        trials.offerHolding(effect);
        return effect;
    }
    const bool isGoverned = trials.offerParameter(effect).has_value();
    const bool canHold = trials.offerHolding(effect).has_value();
    if (change)
        return effect;
    if (const auto first = trials.offerWholeRecording(effect))
        effect.text += fmt::format(" on the frames that it covers. Over all of them, it would from frame {}.",
                                   recording.numberOf(*first));
    else if (isGoverned || canHold)
        effect.text += ": it is state, which the rig sets afresh before that shows.";
    else
        effect.text += " on any frame of this recording.";
    return effect;
}

EditList newEdits(const EditList& before, const EditList& after) {
    EditList added = after;
    std::erase_if(added, [&](const Edit& edit) { return std::ranges::count(before, edit) > 0; });
    return added;
}

} // namespace camscope
