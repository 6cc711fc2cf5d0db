#include "core/formats/log/table.h"

#include "camscope/base/error.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace camscope {
namespace {

constexpr std::size_t rowsPreviewed = 20;
constexpr std::size_t rowsSampled = 4096;
constexpr std::size_t namesListed = 3;

} // namespace

void Table::read(RowReader& rows, const Rules& rules) {
    addColumns(rows, rules, rows.header().line);
    while (rows.next()) {
        if (isNote(rows))
            rows.skip();
        else
            readRow(rows, rules);
    }
    addColumns(rows, rules, rows.line());
}

std::vector<std::string> Table::warnings(const RowReader& rows) const {
    std::vector<std::string> warnings = rows.warnings();
    if (auto warning = m_marks.judge(rows.header().separator))
        warnings.push_back(std::move(*warning));
    return warnings;
}

void Table::addColumns(const RowReader& rows, const Rules& rules, std::size_t line) {
    const std::vector<std::string>& names = rows.header().names;
    for (std::size_t i = m_columns.size(); i < names.size(); ++i) {
        try {
            if (!names[i].empty() && !m_names.insert(names[i]).second)
                throw Error(inQuotes(names[i]) + " is a column twice");
            m_columns.push_back(i == m_frameColumn ? ColumnBuilder() : rules.makeColumn(i));
        } catch (const Error& error) {
            failAt(line, i, error.what());
        }
        m_columns.back().addGaps(m_lines.size());
    }
}

std::int64_t Table::frameOfRow(const RowReader& rows) const {
    if (!m_frameColumn)
        return static_cast<std::int64_t>(m_lines.size());
    try {
        return frameNumberIn(rows.cells()[*m_frameColumn]);
    } catch (const Error& error) {
        failAt(rows.line(), *m_frameColumn, error.what());
    }
}

/// A JSON line about the run, or a spreadsheet's row of totals.
bool Table::isNote(const RowReader& rows) const {
    if (!m_frameColumn)
        return false;
    const Cell& frame = rows.cells()[*m_frameColumn];
    if (rows.header().form != RowForm::Separated)
        return frame.kind == Cell::Kind::Gap;
    return frame.kind == Cell::Kind::Text && frame.text.find_first_of("0123456789") == std::string::npos;
}

/// Growing by steps would copy every cell, and touch twice the memory.
void Table::makeRoom(const RowReader& rows) {
    const std::size_t expected = rows.expectedRows();
    if (expected > maxFrameCount / 2)
        m_countAheadAt = m_lines.size();
    if (m_lines.size() == m_countAheadAt)
        rows.requireFewEnoughRows();
    for (std::size_t i = 0; i < m_columns.size(); ++i) {
        if (i != m_frameColumn)
            m_columns[i].reserve(std::min<std::size_t>(expected / 8 * 9, maxFrameCount));
    }
}

void Table::readRow(const RowReader& rows, const Rules& rules) {
    const std::span<const Cell> cells = rows.cells();
    const std::size_t line = rows.line();
    addColumns(rows, rules, line);
    const std::int64_t frame = frameOfRow(rows);
    if (m_lines.size() == maxFrameCount)
        failAt(line, fmt::format("more than the limit of {} frames", maxFrameCount));
    m_lines.push(static_cast<std::uint32_t>(line));
    if (m_frameColumn)
        m_frames.push(frame);
    if (rules.checkRow)
        rules.checkRow(frame);
    if (m_lines.size() == rowsSampled)
        makeRoom(rows);
    else if (m_lines.size() == m_countAheadAt)
        rows.requireFewEnoughRows();
    if (m_firstRows.size() < rowsPreviewed) {
        std::ranges::transform(cells, std::back_inserter(m_firstRows.emplace_back()),
                               [](const Cell& cell) { return std::string(cell.text); });
    }

    const std::size_t frameColumn = m_frameColumn.value_or(cells.size());
    const std::span<ColumnBuilder> columns = m_columns;
    std::size_t i = 0;
    try {
        for (; i < cells.size(); ++i) {
            m_marks.note(cells[i], line, i);
            if (i != frameColumn)
                columns[i].add(cells[i], line);
        }
    } catch (const Error& error) {
        failAt(line, i, fmt::format("frame {}: {}", frame, error.what()));
    }
}

std::string listOfNames(std::span<const std::string> names) {
    return listOf(names, namesListed, inQuotes);
}

} // namespace camscope
