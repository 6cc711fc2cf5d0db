#include "core/formats/log/table.h"

#include "camscope/base/error.h"
#include "core/base/text.h"
#include "core/formats/log/decimal_marks.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace camscope {
namespace {

constexpr std::size_t rowsPreviewed = 20;
constexpr std::size_t rowsSampled = 4096;
constexpr std::size_t namesListed = 3;

class TableReader {
public:
    TableReader(RowReader& rows, const TableRules& rules) : m_rows(rows), m_rules(rules) {
        m_table.frameColumn = rules.frameColumn;
    }

    Table read() && {
        const Header& header = m_rows.header();
        addColumns(header.line);
        while (m_rows.next())
            readRow();
        addColumns(m_rows.line());
        if (m_table.frames.rowsRead() == 0)
            failAt(header.line, "no frames follow the header row");
        m_table.frames.requireRoom(header.names.size());

        m_table.warnings = m_rows.warnings();
        if (!m_rules.frameColumn)
            m_table.warnings.emplace_back("there is no frame column, so the rows are numbered from 0");
        std::ranges::copy(m_table.frames.warnings(), std::back_inserter(m_table.warnings));
        if (auto doubt = m_marks.judge(header.separator))
            m_table.warnings.push_back(std::move(*doubt));
        return std::move(m_table);
    }

private:
    void addColumns(std::size_t line) {
        const std::vector<std::string>& names = m_rows.header().names;
        for (std::size_t i = m_table.columns.size(); i < names.size(); ++i) {
            try {
                if (!names[i].empty() && !m_names.insert(names[i]).second)
                    throw Error(inQuotes(names[i]) + " is a column twice");
                m_table.columns.push_back(i == m_rules.frameColumn ? ColumnBuilder() : m_rules.makeColumn(i));
            } catch (const Error& error) {
                failAt(line, i, error.what());
            }
            m_table.columns.back().addGaps(m_table.frames.rowsRead());
        }
    }

    std::int64_t frameOfRow() const {
        if (!m_rules.frameColumn)
            return static_cast<std::int64_t>(m_table.frames.rowsRead());
        try {
            return frameNumberIn(m_rows.cells()[*m_rules.frameColumn]);
        } catch (const Error& error) {
            failAt(m_rows.line(), *m_rules.frameColumn, error.what());
        }
    }

    /// A JSON line about the run, or a spreadsheet's row of totals.
    bool isNote() const {
        if (!m_rules.frameColumn)
            return false;
        const Cell& frame = m_rows.cells()[*m_rules.frameColumn];
        if (m_rows.header().isJson)
            return frame.kind == Cell::Kind::Gap;
        return frame.kind == Cell::Kind::Text && frame.text.find_first_of("0123456789") == std::string::npos;
    }

    /// Growing by steps would copy every cell, and touch twice the memory.
    void makeRoom() {
        const std::size_t rows = std::min<std::size_t>(m_rows.expectedRows() / 8 * 9, maxFrameCount);
        for (ColumnBuilder& column : m_table.columns)
            column.reserve(rows);
    }

    void readRow() {
        if (isNote()) {
            m_rows.skip();
            return;
        }
        const std::span<const Cell> cells = m_rows.cells();
        const std::size_t line = m_rows.line();
        addColumns(line);
        const std::int64_t frame = frameOfRow();
        m_table.frames.add(frame, line);
        if (m_rules.checkRow)
            m_rules.checkRow(frame);
        if (m_table.frames.rowsRead() == rowsSampled && m_rows.expectedRows() > maxFrameCount / 2)
            m_countAheadAt = rowsSampled;
        if (m_table.frames.rowsRead() == m_countAheadAt)
            m_rows.requireFewEnoughRows();
        if (m_table.frames.rowsRead() == rowsSampled)
            makeRoom();
        if (m_table.firstRows.size() < rowsPreviewed) {
            std::ranges::transform(cells, std::back_inserter(m_table.firstRows.emplace_back()),
                                   [](const Cell& cell) { return std::string(cell.text); });
        }

        const std::size_t frameColumn = m_rules.frameColumn.value_or(cells.size());
        std::size_t i = 0;
        try {
            for (; i < cells.size(); ++i) {
                m_marks.note(cells[i], line, i);
                if (i != frameColumn)
                    m_table.columns[i].add(cells[i], line);
            }
        } catch (const Error& error) {
            failAt(line, i, fmt::format("frame {}: {}", frame, error.what()));
        }
    }

    RowReader& m_rows;
    const TableRules& m_rules;
    Table m_table;
    DecimalMarks m_marks;
    std::set<std::string> m_names;
    /// The row at which all are counted. It is sooner if the first rows suggest too many.
    std::size_t m_countAheadAt = maxFrameCount / 4;
};

} // namespace

Table readTable(RowReader& rows, const TableRules& rules) {
    return TableReader(rows, rules).read();
}

std::string listOfNames(std::span<const std::string> names) {
    return listOf(names, namesListed, inQuotes);
}

} // namespace camscope
