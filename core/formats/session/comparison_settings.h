#pragma once

#include <string>

namespace camscope {

/// How B is compared with A, as the user typed it, so that a half-finished entry is kept too.
struct ComparisonSettings {
    std::string tolerance{};     ///< Rules such as "0.01" or "eye.*=0.5", with commas between.
    std::string ignore{};        ///< Globs, likewise.
    std::string offset{};        ///< B's frame number less A's, or "auto".
    bool overlap = false;        ///< What only one side has does not count against a match.
    bool shownTakesOnly = false; ///< The other takes and cameras are left out.
    std::string by{};            ///< As --by takes it, or empty.
    std::string align{};         ///< As --align takes it, or empty.

    friend bool operator==(const ComparisonSettings&, const ComparisonSettings&) = default;
};

} // namespace camscope
