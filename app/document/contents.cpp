#include "app/document/contents.h"

#include "core/formats/session/chunks.h"
#include "widgets/common/qt_text.h"

#include <fmt/format.h>

#include <algorithm>

namespace camscope {

std::size_t Contents::placeOf(const Source* source) const {
    return std::ranges::find(sources, source, [](const SourceEntry& entry) { return entry.source.get(); }) -
           sources.begin();
}

bool Contents::has(const Source* source) const {
    return placeOf(source) < sources.size();
}

bool Contents::hasRoom() const {
    return sources.size() < session::maxRecordingCount;
}

std::size_t Contents::placeOfTuning(const Source* source) const {
    const Source* origin = source->origin();
    const bool shares =
        source->reruns() && has(origin) && haveSameFields(*origin->recording(), *source->recording());
    return placeOf(shares ? origin : source);
}

const Tuning& Contents::tuningOf(const Source* source) const {
    return sources.at(placeOfTuning(source)).tuning;
}

Tuning& Contents::tuningOf(const Source* source) {
    return sources.at(placeOfTuning(source)).tuning;
}

bool Contents::takesEdits(TrackId track) {
    return !exact(track).observed || track.source->reruns();
}

TrackId Contents::exact(TrackId track) {
    track.observed = track.source->track(track.observed).isObserved;
    return track;
}

std::vector<TrackId> Contents::trackIds() const {
    std::vector<TrackId> ids;
    for (const SourceEntry& entry : sources) {
        for (const CameraTrack& track : entry.source->tracks())
            ids.push_back({entry.source.get(), track.isObserved});
    }
    return ids;
}

CameraTrack Contents::trackA() const {
    CameraTrack track = a.source->track(a.observed);
    if (takesEdits(a)) {
        const Variant& chosen = tuningOf(a.source).current();
        track.edits = chosen.active();
        if (b && b->variant && b->source == a.source)
            track.variant = toQt(chosen.name);
    }
    return track;
}

std::optional<CameraTrack> Contents::trackB() const {
    if (!b)
        return std::nullopt;
    CameraTrack track = b->source->track(b->observed);
    if (b->variant && b->source->reruns()) {
        if (!track.ofVariantB)
            return std::nullopt;
        track = CameraTrack::observed(track.ofVariantB);
        track.variant = toQt(tuningOf(b->source).variants.at(*b->variant).name);
    }
    if (!track.isObserved && exact(*b) != exact(a)) {
        const Tuning& tuning = tuningOf(b->source);
        const Variant& variant = tuning.variants.at(b->variant.value_or(tuning.chosen));
        track.edits = variant.active();
        track.variant = b->variant ? toQt(variant.name) : QString();
    }
    return track;
}

std::optional<EditList> Contents::editsOfVariantB(const Source* source) const {
    if (!b || !b->variant || b->source != source)
        return std::nullopt;
    return tuningOf(source).variants.at(*b->variant).active();
}

void Contents::remove(const Source* source) {
    const std::size_t place = placeOf(source);
    for (SourceEntry& entry : sources) {
        if (placeOfTuning(entry.source.get()) == place)
            entry.tuning = sources[place].tuning;
    }
    const Source* origin = source->origin();
    sources.erase(sources.begin() + static_cast<std::ptrdiff_t>(place));
    if (b && b->source == source)
        b.reset();
    if (a.source != source)
        return;
    a = {sources[has(origin) ? placeOf(origin) : 0].source.get(), false};
    if (b && exact(*b) == exact(a))
        b.reset();
}

void Contents::supersede(const Source* old, const SourcePtr& next) {
    sources.insert(sources.begin() + static_cast<std::ptrdiff_t>(placeOf(old)), {next});
    if (a.source == old)
        a.source = next.get();
    if (b && b->source == old)
        b = {next.get(), b->observed};
    if (tuningOf(old) == Tuning())
        remove(old);

    // A file that gets its rig back gets its edits back.
    const auto earlier = std::ranges::find_if(sources, [&](const SourceEntry& entry) {
        return entry.source->isIrreplaceable() && entry.source->location() == next->location() &&
               haveSameFields(*entry.source->recording(), *next->recording());
    });
    if (earlier != sources.end()) {
        tuningOf(next.get()) = earlier->tuning;
        remove(earlier->source.get());
    }
}

bool Contents::hasSameWork(const Contents& other) const {
    const auto workOf = [](std::vector<SourceEntry> entries) {
        std::erase_if(entries, [](const SourceEntry& entry) {
            return entry.tuning == Tuning() && !entry.source->isIrreplaceable();
        });
        return entries;
    };
    return bookmarks == other.bookmarks && workOf(sources) == workOf(other.sources);
}

Session Contents::toSession() const {
    const auto sideOf = [&](TrackId track) {
        return SideChoice{placeOf(track.source), exact(track).observed, track.variant};
    };
    Session session;
    for (const auto& [source, tuning] : sources) {
        if (source.get() == a.source)
            session.tuning = tuning;
        else if (tuning != Tuning())
            session.otherTunings[session.recordings.size()] = tuning;
        session.recordings.push_back(source->recording());
    }
    session.bookmarks = bookmarks;
    session.levels = levels;
    session.comparison = {sideOf(a), b ? std::optional(sideOf(*b)) : std::nullopt, comparison};
    return session;
}

Contents Contents::ofSession(const Session& session, const std::vector<SourcePtr>& sources) {
    const auto trackOf = [&](SideChoice side) {
        return TrackId{sources.at(side.recording).get(), side.observed, side.variant};
    };
    Contents contents{.bookmarks = session.bookmarks, .levels = session.levels};
    for (const SourcePtr& source : sources)
        contents.sources.push_back({source});
    for (const auto& [recording, tuning] : session.otherTunings)
        contents.sources.at(recording).tuning = tuning;

    const auto& saved = session.comparison;
    contents.sources.at(saved ? saved->first.recording : 0).tuning = session.tuning;
    if (!saved) {
        contents.chooseDefaultTracks();
        return contents;
    }
    contents.a = trackOf(saved->first);
    if (saved->second)
        contents.b = trackOf(*saved->second);
    contents.comparison = saved->settings;
    return contents;
}

void Contents::resetComparison(const Recording& recording) {
    comparison = {recording.tolerance ? fmt::to_string(*recording.tolerance) : ""};
}

void Contents::chooseDefaultTracks() {
    Source* first = sources.front().source.get();
    const bool isEdited = sources.front().tuning != Tuning();
    if (sources.size() > 1) {
        a = {first, !isEdited};
        b = {sources.back().source.get(), true};
        comparison = {};
        return;
    }
    // What was taken from a game or a guest is shown as itself, with its rig beside it.
    a = {first, first->recording()->playsBack() && !isEdited};
    if (first->tracks().size() > 1)
        b = {first, !a.observed};
    resetComparison(*first->recording());
}

} // namespace camscope
