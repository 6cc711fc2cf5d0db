#pragma once

#include "core/formats/session/session.h"

#include <nlohmann/json_fwd.hpp>

namespace camscope::session {

/// As files spell them, in the order of the enums.
inline constexpr std::array<std::string_view, 2> figureNames{"character", "item"};
inline constexpr std::array<std::string_view, 4> formNames{"dot", "ring", "cross", "diamond"};
inline constexpr std::array<std::string_view, 3> sideNames{"above", "below", "inside corner"};

enum class WriteState : std::uint8_t {
    Growing,
    Finished, ///< It grew, and no more frames will come.
    Saved,    ///< It is written whole, with the user's edits and bookmarks.
};

/// With several takes or cameras, a file has the rows of them all.
FrameIndex storedRowCount(const Recording& recording);

/// Puts all of a recording but its cells into JSON, as revisions that each hold only what has changed.
class Describer {
public:
    /// Nothing if there is no change. `stored` has the recording's columns in the order of the file's rows.
    std::optional<std::string> revise(const Recording& recording, std::span<const Column> stored,
                                      WriteState state);

    /// Makes the next revision hold everything.
    void forget() { m_last.reset(); }

private:
    std::shared_ptr<const nlohmann::json> m_last;
    int m_revision = 0;
};

/// All of `session` but its recordings, as JSON.
std::string describeWork(const Session& session);

} // namespace camscope::session
