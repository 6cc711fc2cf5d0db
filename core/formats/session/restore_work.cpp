#include "camscope/model/simulate.h"
#include "core/formats/session/entries.h"
#include "core/formats/session/restore.h"

#include <fmt/format.h>

#include <algorithm>

namespace camscope::session {
namespace {

constexpr const char* place = "the saved work";

std::size_t indexIn(const Json& json, std::size_t count) {
    return static_cast<std::size_t>(integerIn(json, 0, static_cast<std::int64_t>(count) - 1));
}

/// `stored` has a null for each recording that was lost. The place counts only the others.
std::size_t keptPlaceIn(const Json& json, const std::vector<RecordingPtr>& stored) {
    const std::size_t index = indexIn(memberOf(json, "recording"), stored.size());
    if (!stored[index])
        throw Error(fmt::format("recording {} is lost", index + 1));
    return index -
           static_cast<std::size_t>(std::ranges::count(std::span(stored).first(index), RecordingPtr()));
}

SideChoice sideIn(const Json& json, const std::vector<RecordingPtr>& stored, const Session& session) {
    const std::size_t kept = keptPlaceIn(json, stored);
    const Recording& recording = *session.recordings[kept];
    const bool hasState = !std::ranges::all_of(recording.columns, &Column::isInput);
    return {kept, !canSimulate(recording) || (flagIn(memberOf(json, "observed")) && hasState)};
}

Tuning tuningIn(const Entries& entries, const Schema& schema, Damage& damage) {
    Tuning tuning{.variants = {}};
    entries.readEach("variants", [&](const Json& json) {
        // It keeps its place even if its name is bad, since others refer to it by that.
        Variant& variant = tuning.variants.emplace_back();
        const Entries own(json, fmt::format("variant {}", tuning.variants.size()), damage);
        own.read("name", [&](const Json& name) { variant.name = textIn(name); });
        own.readEach("edits", [&](const Json& item) {
            ListedEdit listed{editIn(item, schema), flagIn(memberOf(item, "on"))};
            FrameRange& frames = listed.edit.frames;
            if (frames.first >= maxFrameCount)
                throw Error(fmt::format("it starts past the limit of {} frames", maxFrameCount));
            if (frames.last >= maxFrameCount)
                frames.last = FrameRange::open;
            variant.edits.push_back(listed);
        });
    });
    if (tuning.variants.empty())
        tuning.variants.emplace_back();
    entries.read("chosen", [&](const Json& json) { tuning.chosen = indexIn(json, tuning.variants.size()); });
    return tuning;
}

void readComparison(const Entries& entries, const std::vector<RecordingPtr>& stored, const Session& session,
                    SavedComparison& comparison) {
    entries.read("b", [&](const Json& json) {
        SideChoice side = sideIn(json, stored, session);
        if (const Json& variant = memberOf(json, "variant"); !variant.is_null()) {
            const auto other = session.otherTunings.find(side.recording);
            const bool isOfA = side.recording == comparison.first.recording;
            if (side.observed || (!isOfA && other == session.otherTunings.end()))
                throw Error("it has a variant, but does not run a rig that has any");
            side.variant = indexIn(variant, (isOfA ? session.tuning : other->second).variants.size());
        }
        comparison.second = side;
    });
    ComparisonSettings& settings = comparison.settings;
    entries.read("tolerance", [&](const Json& json) { settings.tolerance = textIn(json); });
    entries.read("ignore", [&](const Json& json) { settings.ignore = textIn(json); });
    entries.read("offset", [&](const Json& json) { settings.offset = textIn(json); });
    entries.read("overlap", [&](const Json& json) { settings.overlap = flagIn(json); });
    entries.read("shown_takes_only", [&](const Json& json) { settings.shownTakesOnly = flagIn(json); });
    entries.read("by", [&](const Json& json) { settings.by = textIn(json); });
    entries.read("align", [&](const Json& json) { settings.align = textIn(json); });
}

Viewpoint viewpointIn(const Json& json) {
    return {pointIn(memberOf(json, "pivot")), numberIn(memberOf(json, "distance"), 1e-6, 1e12),
            numberIn(memberOf(json, "yaw"), -1e9, 1e9), numberIn(memberOf(json, "pitch"), -90, 90),
            flagIn(memberOf(json, "parallel"))};
}

SavedView viewIn(const Entries& entries, FrameIndex frameCount) {
    SavedView view;
    entries.read("world", [&](const Json& json) { view.world = viewpointIn(json); });
    entries.read("follows", [&](const Json& json) { view.follows = flagIn(json); });
    entries.readEach("hidden_layers", [&](const Json& json) { view.hiddenLayers.push_back(textIn(json)); });
    entries.readEach("plots", [&](const Json& json) { view.plots.push_back(textIn(json)); });
    entries.read("timeline", [&](const Json& json) { view.timeline = framesWithin(json, frameCount); });
    return view;
}

/// One past the end is kept: A may be shorter than the recording that it was made on.
Bookmark bookmarkIn(const Json& json) {
    Bookmark bookmark{wordIn(memberOf(json, "frame")), textIn(memberOf(json, "note"))};
    if (bookmark.frame < 0 || bookmark.frame >= maxFrameCount)
        throw Error(fmt::format("{} is on row {}, which cannot be", inQuotes(bookmark.note), bookmark.frame));
    return bookmark;
}

} // namespace

Work::Work(std::string_view text)
    : m_json(std::make_shared<const Json>(parseObject(text))),
      m_recordingCount(
          static_cast<std::size_t>(integerIn(memberOf(*m_json, "recordings"), 1, maxRecordingCount))) {}

Session Work::restore(const std::vector<RecordingPtr>& recordings, Damage& damage) const {
    Session session;
    std::ranges::remove_copy(recordings, std::back_inserter(session.recordings), RecordingPtr());

    // The remaining entries refer to A's fields and frames, and must never be applied to another recording.
    const Entries entries(*m_json, place, damage);
    const Json& comparison = memberOf(*m_json, "comparison");
    entries.read("comparison", [&](const Json& json) {
        session.comparison.emplace(SavedComparison{sideIn(memberOf(json, "a"), recordings, session)});
    });
    if (comparison.is_null() ? !recordings.front() : !session.comparison) {
        damage.note("the edits, bookmarks and view are left out, as the recording that they are for is lost");
        return session;
    }

    const Schema& schema = session.recordingA().schema();
    const FrameIndex frameCount = session.recordingA().frameCount;
    session.tuning = tuningIn(entries, schema, damage);
    entries.readEach("other_rigs", [&](const Json& json) {
        const std::size_t kept = keptPlaceIn(json, recordings);
        session.otherTunings[kept] =
            tuningIn({json, "another recording's work", damage}, session.recordings[kept]->schema(), damage);
    });
    if (session.comparison)
        readComparison({comparison, "the comparison", damage}, recordings, session, *session.comparison);
    entries.readEach("bookmarks", [&](const Json& json) { session.bookmarks.push_back(bookmarkIn(json)); });
    entries.read("cursor",
                 [&](const Json& json) { session.cursor = std::clamp(wordIn(json), 0, frameCount - 1); });
    entries.read("range", [&](const Json& json) { session.range = framesWithin(json, frameCount); });
    entries.read("selection", [&](const Json& json) { session.selection = groupIn(json, schema); });
    entries.read("view", [&](const Json& json) {
        session.view = viewIn({json, "the view", damage}, frameCount);
    });
    return session;
}

} // namespace camscope::session
