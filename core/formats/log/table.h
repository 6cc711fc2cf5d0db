#pragma once

#include "core/formats/log/cells/column_builder.h"
#include "core/formats/log/cells/decimal_marks.h"
#include "core/formats/log/rows/row_reader.h"

#include <functional>

namespace camscope {

/// A file's cells by column, in the order of its lines and before they are named. It grows with the file.
class Table {
public:
    /// What a trace and a log with no rig do differently while their rows are read.
    struct Rules {
        std::function<ColumnBuilder(std::size_t column)> makeColumn;
        std::function<void(std::int64_t frame)> checkRow{};
    };

    explicit Table(std::optional<std::size_t> frameColumn = {}) : m_frameColumn(frameColumn) {}

    /// Reads the rest of `rows`. Throws an Error that names the line, the column and the cause.
    void read(RowReader& rows, const Rules& rules);

    std::optional<std::size_t> frameColumn() const { return m_frameColumn; }

    /// One for each name in the header. The frame column's stays empty.
    std::span<ColumnBuilder> columns() { return m_columns; }

    /// For each row, its line in the file, and its frame if there is a column of those.
    std::span<const std::uint32_t> lines() const { return m_lines.items(); }
    std::span<const std::int64_t> frames() const { return m_frames.items(); }

    const std::vector<std::vector<std::string>>& firstRows() const { return m_firstRows; }

    /// Throws an Error if the cells so far cannot be read in one way only.
    std::vector<std::string> warnings(const RowReader& rows) const;

private:
    void addColumns(const RowReader& rows, const Rules& rules, std::size_t line);
    std::int64_t frameOfRow(const RowReader& rows) const;
    bool isNote(const RowReader& rows) const;
    void makeRoom(const RowReader& rows);
    void readRow(const RowReader& rows, const Rules& rules);

    std::optional<std::size_t> m_frameColumn;
    std::vector<ColumnBuilder> m_columns;
    std::set<std::string> m_names;
    AppendBuffer<std::uint32_t> m_lines;
    AppendBuffer<std::int64_t> m_frames;
    std::vector<std::vector<std::string>> m_firstRows;
    DecimalMarks m_marks;

    /// The row at which all are counted. It is sooner if the first rows suggest too many.
    std::size_t m_countAheadAt = maxFrameCount / 4;
};

/// "'a', 'b', 'c' and 9 more".
std::string listOfNames(std::span<const std::string> names);

} // namespace camscope
