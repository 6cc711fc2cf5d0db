#include "core/analysis/diagnosis/findings.h"

#include "core/analysis/diagnosis/sample_reader.h"

#include <map>

namespace camscope::diagnosis {
namespace {

/// Like symptoms within this time of each other are one incident.
constexpr double incidentSeconds = 1;
constexpr double levelIncidentSeconds = 0.25;

/// With more incidents than this, a list of them would hide the other findings.
constexpr std::size_t maxSeparate = 5;

/// Symptoms of one cause.
struct Case {
    Symptom whole;
    std::vector<FrameRange> occurrences;
    FrameIndex longest = 0; ///< The length of the one that the rates are from.

    explicit Case(const Symptom& first)
        : whole(first), occurrences{first.frames}, longest(first.frames.last - first.frames.first) {}
};

bool isInLevel(Cause cause) {
    return cause >= Cause::EyeThroughSurface;
}

bool isTicking(Cause cause) {
    return cause == Cause::Ticks || cause == Cause::TicksWithSubject || cause == Cause::SubjectTicks;
}

/// Whether it is a flaw of the code that shows whenever the camera moves, and not an incident.
bool isChronic(Cause cause) {
    return (cause >= Cause::Ticks && cause <= Cause::SubjectShakes) || cause == Cause::Ringing;
}

void absorb(Case& into, const Case& later) {
    Symptom& whole = into.whole;
    const Symptom& other = later.whole;
    whole.frames.last = std::max(whole.frames.last, other.frames.last);
    whole.count += other.count;
    if (std::tie(other.pixels, other.size) > std::tie(whole.pixels, whole.size)) {
        whole.worst = other.worst;
        whole.pixels = other.pixels;
        whole.size = other.size;
        whole.cause = other.cause;
        whole.place = other.place;
    }
    if (later.longest > into.longest) {
        into.longest = later.longest;
        whole.rate = other.rate;
        whole.frameRate = other.frameRate;
    }
    for (const FrameRange frames : later.occurrences) {
        FrameRange& last = into.occurrences.back();
        if (frames.first <= last.last + 1)
            last.last = std::max(last.last, frames.last);
        else
            into.occurrences.push_back(frames);
    }
}

/// Causes that are told apart only for their wording are of one family.
Cause familyOf(Cause cause) {
    switch (cause) {
    case Cause::Excursion:
    case Cause::JumpWithSubject:
        return Cause::Jump;
    case Cause::TicksWithSubject:
        return Cause::Ticks;
    case Cause::UnevenSteps:
        return Cause::CameraShakes;
    case Cause::NearPlaneInSurface:
        return Cause::EyeThroughSurface;
    default:
        return cause;
    }
}

/// `symptoms` are of one family and part, in order.
std::vector<Case> casesOf(const Symptoms& symptoms, const Timebase& timebase) {
    const Cause cause = symptoms.front().cause;
    std::vector<Case> cases;
    for (const Symptom& symptom : symptoms) {
        auto same = cases.end();
        if (isTicking(cause)) {
            same = std::ranges::find_if(
                cases, [&](const Case& each) { return std::abs(each.whole.rate / symptom.rate - 1) < 0.08; });
        } else if (!cases.empty() && cause != Cause::Cut) {
            const double pause =
                timebase.secondsAt(symptom.frames.first) - timebase.secondsAt(cases.back().whole.frames.last);
            if (isChronic(cause) || pause < (isInLevel(cause) ? levelIncidentSeconds : incidentSeconds))
                --same;
        }
        if (same != cases.end())
            absorb(*same, Case(symptom));
        else
            cases.emplace_back(symptom);
    }
    // Each place in a level needs its own cure, and each cut is worth its own mark.
    if (cases.size() > maxSeparate && !isInLevel(cause) && !isTicking(cause) && cause != Cause::Cut) {
        for (const Case& later : std::span(cases).subspan(1))
            absorb(cases.front(), later);
        cases.erase(cases.begin() + 1, cases.end());
    }
    return cases;
}

} // namespace

EventList eventsOf(Symptoms symptoms, const Recording& recording) {
    std::ranges::stable_sort(symptoms, {}, [](const Symptom& symptom) { return symptom.frames.first; });
    std::map<std::pair<Cause, Part>, Symptoms> families;
    for (Symptom& symptom : symptoms)
        families[{familyOf(symptom.cause), symptom.part}].push_back(std::move(symptom));

    const Timebase timebase(recording);
    EventList events;
    for (const auto& [family, members] : families) {
        for (Case& each : casesOf(members, timebase)) {
            const Symptom& whole = each.whole;
            Wording wording = wordingOf(whole, timebase.isKnown());
            Finding finding{.occurrences = std::move(each.occurrences),
                            .worst = whole.worst,
                            .pixels = whole.pixels,
                            .remedy = wording.remedy,
                            .plots = std::move(wording.plots)};
            if (isTicking(whole.cause) && timebase.isKnown())
                finding.tickRate = whole.rate;
            const bool isBrief = !isChronic(whole.cause) && whole.cause != Cause::SubjectHidden;
            finding.changes = changesAt(recording, isBrief ? whole.worst : whole.frames.first);
            events.push_back({wording.kind, whole.frames, std::move(wording.text),
                              recording.schema().groups().front().id,
                              std::make_shared<const Finding>(std::move(finding))});
        }
    }
    std::ranges::stable_sort(events, {}, [](const Event& event) { return event.frames.first; });
    return events;
}

} // namespace camscope::diagnosis
