#pragma once

#include "camscope/model/orientation.h"
#include "camscope/model/recording.h"

#include <set>

namespace camscope {

/// What follows the '#' of a comment line, less the quotes and separators that a spreadsheet adds.
std::optional<std::string_view> commentIn(std::string_view line);

/// The "#" lines that mean something. Anything looser, such as "# set up by hand", is a comment.
class Directives {
public:
    /// Notes a comment that comes before the header row.
    void add(std::string_view comment, std::size_t line);

    /// Throws an Error if a comment after the header row is a directive that was not before it too.
    void refuseLate(std::string_view comment, std::size_t line) const;

    /// Gives `recording` its rig, if one is named, with its settings, script, tolerance and first number.
    void apply(Recording& recording, std::size_t headerLine);

    /// Known after apply(), if the file states it.
    std::optional<Orientation> orientation() const { return m_orientation; }

private:
    enum class Kind : std::uint8_t { Rig, Tolerance, FirstFrame, Up, Hand, Set, At };

    struct Directive {
        Kind kind;
        std::string text;
        std::size_t line = 0;
    };

    static std::optional<Directive> directiveIn(std::string_view comment);
    void apply(const Directive& directive, Recording& recording);

    std::vector<Directive> m_directives;
    std::set<std::string, std::less<>> m_comments;
    std::optional<Orientation> m_orientation;
};

} // namespace camscope
