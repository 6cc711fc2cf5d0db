#pragma once

#include "camscope/model/camera_layout.h"
#include "core/formats/session/chunks.h"
#include "core/formats/session/session.h"

#include <nlohmann/json_fwd.hpp>

namespace camscope::session {

struct StoredColumn {
    std::string name;
    ValueType type = ValueType::Float;
};

/// With this, the rows are those of all takes and cameras, and the last column holds their frame numbers.
struct StoredTakes {
    std::string cameraColumn;
    TakeIndex shown;
};

/// Leaves room for the sums and differences of two recordings' frame numbers.
constexpr std::int64_t maxFrameNumber = std::int64_t{1} << 60U;

/// What must be known of a recording before its rows can be read.
struct Layout {
    const Rig* rig = nullptr; ///< Null for a log that names none.
    CameraLayout camera;
    Tunables tunables;
    bool isCameraWhole = false; ///< Version 1 kept only the axes, so the rest is found again.
    std::vector<StoredColumn> columns;
    std::vector<std::size_t> order; ///< Each column's place in `columns`, in the recording's order.
    std::size_t noteCount = 0;      ///< They follow the recording's own columns in `order`.
    std::int64_t frameStep = 1;
    std::optional<StoredTakes> takes;
    std::optional<FrameIndex> frameCount; ///< Unless it was still being recorded.
    bool hasWork = false; ///< It was saved whole, with edits and bookmarks, rather than appended to.
};

/// All of a recording but its cells, built up from the revisions that a Describer made.
class Description {
public:
    Description();

    /// Throws an Error if `text` is no revision. One that was seen before is ignored.
    void revise(std::string_view text);

    /// Whether a revision is missing, with no full description after it.
    bool hasHole() const { return m_hasHole; }

    /// Throws an Error if the description is too damaged to give one.
    Layout layout() const;

    /// Fills in the rest of `recording`, which already has its rig and frames. Each note of damage begins
    /// with `place`.
    void furnish(Recording& recording, const std::string& place, Damage& damage) const;

private:
    std::shared_ptr<nlohmann::json> m_json;
    std::int64_t m_revision = -1;
    bool m_hasHole = false;
};

/// What describeWork() made.
class Work {
public:
    /// Throws an Error if `text` is not that.
    explicit Work(std::string_view text);

    std::size_t recordingCount() const { return m_recordingCount; }

    /// The session of `recordings`, less the null ones, which were lost. At least one is not null.
    Session restore(const std::vector<RecordingPtr>& recordings, Damage& damage) const;

private:
    std::shared_ptr<const nlohmann::json> m_json;
    std::size_t m_recordingCount;
};

} // namespace camscope::session
