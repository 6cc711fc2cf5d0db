#pragma once

#include "core/formats/log/rows/header.h"
#include "core/formats/log/rows/labelled_rows.h"

#include <map>

namespace camscope {

/// A log's rows of cells, less all that is not data: comments, notes, repeated headers and a cut-off end.
class RowReader {
public:
    RowReader(LineReader& lines, Header header, Directives directives);

    /// It grows when a JSON row or a line of console text has a new name.
    const Header& header() const { return m_header; }

    const Directives& directives() const { return m_directives; }

    /// Moves to the next row, which has a cell for each name. Throws an Error if it is malformed.
    bool next();

    std::span<const Cell> cells() const { return m_cells; }
    std::size_t line() const { return m_line.number; }

    /// A guess from the file's size and the rows so far; 0 if its size is not known.
    std::size_t expectedRows() const { return m_rowCount * m_lines->fileSize() / m_lines->bytesRead(); }

    void requireFewEnoughRows() const { m_lines->requireFewEnoughRows(); }

    /// Counts the current row as a note, not as data.
    void skip();

    std::vector<std::string> warnings() const;

private:
    void learnJsonNames();
    bool readJson();
    bool readLabelled();
    bool readSeparated();
    void requireDenseEnough() const;
    bool split();
    bool isHeaderAgain() const;
    bool isCutOff();
    void dropCutOffLine();
    void requireColumnLimit(std::size_t line) const;

    LineReader* m_lines;
    Header m_header;
    Directives m_directives;
    Line m_line;
    std::string m_joined; ///< A row whose quoted cell spans lines.
    std::vector<Cell> m_cells;
    std::size_t m_namedCount = 0; ///< Up to the last column that has a name.
    std::size_t m_lastCellLength = 0;
    std::size_t m_rowCount = 0;
    bool m_awaitsQuote =
        false; ///< The row is left for later, as its quoted cell goes on past the file's end.
    std::map<std::string, std::size_t, std::less<>> m_jsonColumns;
    LabelledRows m_labelled;
    std::size_t m_skippedCount = 0;
    std::string m_firstSkipped;
    std::string m_endWarning;
};

} // namespace camscope
