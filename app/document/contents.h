#pragma once

#include "app/document/source.h"
#include "core/formats/session/session.h"

namespace camscope {

/// Names one of the tracks of a document.
struct TrackId {
    Source* source = nullptr;
    bool observed = false;                ///< Its recorded camera, rather than its rig's run.
    std::optional<std::size_t> variant{}; ///< For B: this one, rather than whichever is chosen.

    friend bool operator==(const TrackId&, const TrackId&) = default;
};

/// A source with the edits that the user has tried on it.
struct SourceEntry {
    SourcePtr source;
    Tuning tuning{};

    friend bool operator==(const SourceEntry&, const SourceEntry&) = default;
};

/// All of a document that undo covers, as a value: an undo step is the contents before it and after it.
struct Contents {
    std::vector<SourceEntry> sources{};
    TrackId a{};                ///< The views follow it, and edits go to it.
    std::optional<TrackId> b{}; ///< What A is compared with.
    ComparisonSettings comparison{};
    std::vector<Bookmark> bookmarks{}; ///< In the order of their frames, which may lie past A's end.
    Levels levels{};                   ///< Every track is drawn in them and checked against them.

    bool has(const Source* source) const;
    const SourceEntry& entryOf(const Source* source) const { return sources.at(placeOf(source)); }

    /// Whether a session file could hold another source.
    bool hasRoom() const;

    /// The edits that act on `source`: its own, or those that it shares with its origin.
    const Tuning& tuningOf(const Source* source) const;
    Tuning& tuningOf(const Source* source);

    /// Whether the edits of its source act on `track`.
    static bool takesEdits(TrackId track);

    /// Every track that can be A, with `observed` as it really is.
    std::vector<TrackId> trackIds() const;
    static TrackId exact(TrackId track);

    CameraTrack trackA() const;

    /// If it is the same track as A, it is unedited.
    std::optional<CameraTrack> trackB() const;

    /// Nothing unless B is one of the variants of `source`.
    std::optional<EditList> editsOfVariantB(const Source* source) const;

    /// Takes out one of several sources. If it was A, another becomes A.
    void remove(const Source* source);

    /// Puts `next` in the place of `old`. Edits are for one rig, so an old one that has any stays too.
    void supersede(const Source* old, const SourcePtr& next);

    /// Whether the two have the same edits, bookmarks and irreplaceable sources.
    bool hasSameWork(const Contents& other) const;

    /// All of a session but the view, and the reverse, for `sources` that were made of its recordings.
    Session toSession() const;
    static Contents ofSession(const Session& session, const std::vector<SourcePtr>& sources);

    /// Goes back to the usual comparison: with the tolerance that `recording` states, if it does.
    void resetComparison(const Recording& recording);

    /// Makes the usual choice of A and B for one or two sources that were opened together.
    void chooseDefaultTracks();

    friend bool operator==(const Contents&, const Contents&) = default;

private:
    std::size_t placeOf(const Source* source) const;
    std::size_t placeOfTuning(const Source* source) const;
};

} // namespace camscope
