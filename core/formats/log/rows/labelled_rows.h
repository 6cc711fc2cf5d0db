#pragma once

#include "core/formats/log/cells/cell.h"
#include "core/formats/log/rows/header.h"
#include "core/formats/log/rows/labelled_line.h"

namespace camscope {

/// Looks over the start of a file for lines of labelled numbers that keep coming, and leaves `lines` where it
/// was. Nothing if there are none.
std::optional<Header> findLabelledLines(LineReader& lines);

/// Turns such lines into rows. A line is taken apart only if it reads otherwise than a recent one did.
class LabelledRows {
public:
    /// False if the line is about something else. `header` grows if the line has new names.
    bool read(const Line& line, Header& header, std::vector<Cell>& cells);

private:
    /// A line with its values left out.
    struct Pattern {
        struct Step {
            std::string before; ///< Without the blanks at its end, which padding may change.
            ConsoleToken::Kind kind;
            std::size_t column = 0;
        };

        std::vector<Step> steps;
        std::string tail;
        bool isRow = false;
        bool decimalCommas = false;
    };

    bool matches(const Pattern& pattern, std::string_view line, std::vector<Cell>& cells);
    Pattern learn(const Line& line, Header& header);
    std::size_t readStamp(std::string_view text, std::size_t column, Cell& cell);
    void countFrames(const Pattern& pattern, const Header& header, std::vector<Cell>& cells);
    Cell cellOf(std::int64_t number, std::size_t column);

    std::vector<Pattern> m_patterns;
    std::size_t m_lastMatch = 0;
    std::size_t m_learned = 0;
    std::map<std::string, std::size_t, std::less<>> m_columns;
    std::optional<std::size_t> m_frameColumn;
    std::optional<std::size_t> m_prefixFrameColumn;
    std::map<std::size_t, std::array<char, 20>>
        m_digits; ///< The text of cells that the line has in another form.
    std::int64_t m_lastStamp = 0;
    std::int64_t m_prefixFrame = 0;
    std::optional<std::int64_t> m_frame;
    std::set<std::size_t> m_filled; ///< The columns that a made-up frame has so far.
};

} // namespace camscope
