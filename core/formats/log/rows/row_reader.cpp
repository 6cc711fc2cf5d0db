#include "core/formats/log/rows/row_reader.h"

#include "camscope/base/error.h"
#include "core/base/text.h"
#include "core/formats/log/rows/json_row.h"
#include "core/formats/log/rows/vector_cells.h"
#include "core/formats/log/trace_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace camscope {
namespace {

constexpr std::size_t jsonRowsPreviewed = 20;

/// JSON rows need not spell out their gaps, so a small file could ask for any amount of memory.
constexpr std::size_t maxCellsPerByte = 8;
constexpr std::size_t cellsAtAnySize = 1'000'000;

} // namespace

RowReader::RowReader(LineReader& lines, Header header, Directives directives)
    : m_lines(&lines), m_header(std::move(header)), m_directives(std::move(directives)) {
    if (m_header.form == RowForm::Json)
        learnJsonNames();
    requireColumnLimit(m_header.line);
    m_namedCount = m_header.names.size();
    while (!m_header.isMissing && m_namedCount > 0 && m_header.names[m_namedCount - 1].empty())
        --m_namedCount;
}

void RowReader::requireColumnLimit(std::size_t line) const {
    if (m_header.names.size() > maxColumnCount)
        failAt(line, fmt::format("{} columns are more than the limit of {}", m_header.names.size(),
                                 maxColumnCount));
}

void RowReader::learnJsonNames() {
    ++m_header.line;
    m_lines->mark();
    while (m_rowCount < jsonRowsPreviewed && next()) {
    }
    m_lines->rewind();
    m_rowCount = m_skippedCount = 0;
    m_endWarning.clear();
}

bool RowReader::next() {
    m_awaitsQuote = false;
    while (const auto line = m_awaitsQuote ? std::nullopt : m_lines->next()) {
        m_line = *line;
        if (const auto comment = commentIn(m_line.text)) {
            m_directives.addLate(*comment, m_line.number);
        } else if (!isBlank(m_line.text) && (m_header.form == RowForm::Separated ? readSeparated()
                                             : m_header.form == RowForm::Json    ? readJson()
                                                                                 : readLabelled())) {
            ++m_rowCount;
            return true;
        }
    }
    return false;
}

void RowReader::skip() {
    if (m_skippedCount++ == 0)
        m_firstSkipped = fmt::format("line {}: {}", m_line.number, inQuotes(m_line.text));
}

void RowReader::dropCutOffLine() {
    m_endWarning = fmt::format("line {} is dropped: the file seems to be cut off", m_line.number);
}

bool RowReader::readJson() {
    if (!isJsonRow(m_line.text)) {
        if (trimmed(m_line.text) != "]")
            skip();
        return false;
    }
    m_cells.assign(m_header.names.size(), {});
    const auto place = [&](std::string_view name, const Cell& cell, bool isPositional) {
        auto found = m_jsonColumns.find(name);
        if (found == m_jsonColumns.end()) {
            found = m_jsonColumns.emplace(name, m_cells.size()).first;
            m_header.names.emplace_back(trimmed(name));
            m_cells.emplace_back();
            if (isPositional)
                m_header.positional.insert(m_header.names.back());
        }
        if (std::exchange(m_cells[found->second], cell).kind != Cell::Kind::Gap)
            throw Error(inQuotes(name) + " is a key twice");
    };
    try {
        readJsonRow(m_line.text, place);
    } catch (const Error& error) {
        if (m_line.isWhole || m_rowCount == 0)
            failAt(m_line.number, error.what());
        dropCutOffLine();
        return false;
    }
    requireDenseEnough();
    return true;
}

bool RowReader::readLabelled() {
    if (!m_labelled.read(m_line, m_header, m_cells)) {
        skip();
        return false;
    }
    if (!m_line.isWhole && isDigit(m_line.text.back()))
        m_endWarning =
            fmt::format("line {} has no line end, so its last number may be cut off", m_line.number);
    requireDenseEnough();
    return true;
}

void RowReader::requireDenseEnough() const {
    requireColumnLimit(m_line.number);
    if (m_rowCount * m_cells.size() > cellsAtAnySize + maxCellsPerByte * m_lines->bytesRead())
        failAt(m_line.number,
               "the rows have too few of their keys in common: past the limit of 8 cells a byte");
}

bool RowReader::split() {
    if (!m_header.widths.empty()) {
        try {
            splitVectorRow(m_line.text, m_header.separator, m_header.widths, m_cells);
            return true;
        } catch (const Error& error) {
            if (m_line.isWhole)
                failAt(m_line.number, error.what());
            dropCutOffLine();
            return false;
        }
    }
    if (splitRow(m_line.text, m_header.separator, m_cells))
        return true;
    const bool mayWait = m_lines->isAwaitingEnd();
    if (mayWait)
        m_lines->markLastLine();
    m_joined = m_line.text;
    for (bool isOpen = true; isOpen && m_line.isWhole;) {
        const auto more = m_lines->next();
        m_awaitsQuote = !more && mayWait;
        if (m_awaitsQuote) {
            m_lines->rewind();
            return false;
        }
        if (!more || m_joined.size() > InputFile::maxLineBytes)
            failAt(m_line.number, m_cells.size() - 1, "the quote is never closed");
        m_joined.append("\n").append(more->text);
        m_line.isWhole = more->isWhole;
        isOpen = std::ranges::count(more->text, '"') % 2 == 0;
    }
    if (mayWait)
        m_lines->unmark();
    m_line.text = m_joined;
    splitRow(m_line.text, m_header.separator, m_cells);
    return true;
}

bool RowReader::isHeaderAgain() const {
    return std::ranges::equal(m_cells, m_header.names, equalIgnoringCase, &Cell::text);
}

bool RowReader::isCutOff() {
    const std::string_view last = m_cells.back().text;
    const bool isHalfNumber = !m_cells.back().isNumber() && !last.empty() &&
                              last.find_first_not_of("0123456789+-.,eEx\"") == std::string_view::npos;
    if (m_cells.size() < m_namedCount || isHalfNumber) {
        dropCutOffLine();
        return true;
    }
    // Many editors leave out the last line end, so the row is kept.
    if (last.size() < m_lastCellLength) {
        m_endWarning = fmt::format("line {} has no line end, so its last cell, {}, may be cut off",
                                   m_line.number, inQuotes(last));
    }
    return false;
}

bool RowReader::readSeparated() {
    if (!split() || (!m_line.isWhole && isCutOff()))
        return false;
    const bool fits = m_cells.size() == m_header.names.size();
    const bool startsWithText = m_cells.front().kind == Cell::Kind::Text;
    if (std::ranges::none_of(m_cells, &Cell::isNumber) || (!fits && startsWithText && m_cells.size() == 1)) {
        if (!isHeaderAgain())
            skip();
        return false;
    }
    m_lastCellLength = m_cells.back().text.size();
    if (fits)
        return true;

    while (m_cells.size() > m_header.names.size() && m_cells.back().text.empty())
        m_cells.pop_back();
    if (m_cells.size() < m_namedCount || m_cells.size() > m_header.names.size()) {
        // An emulator's message, such as "Loaded state 3", in a log that is split at spaces.
        if (startsWithText && m_header.separator == Separator::Blanks &&
            std::ranges::count_if(m_cells, &Cell::isNumber) * 2 < std::ssize(m_cells)) {
            skip();
            return false;
        }
        const bool mayBeDecimals = m_header.separator == Separator::Comma && m_cells.size() > m_namedCount;
        failAt(m_line.number,
               fmt::format("the row has {} cells but the header has {}{}", m_cells.size(), m_namedCount,
                           mayBeDecimals ? "; decimal commas need another separator" : ""));
    }
    m_cells.resize(m_header.names.size());
    return true;
}

std::vector<std::string> RowReader::warnings() const {
    std::vector<std::string> warnings;
    if (m_header.isMissing)
        warnings.emplace_back("there is no header row, so the columns are named by their places");
    if (m_skippedCount > 0)
        warnings.push_back(fmt::format("{} is not a frame, and is skipped (such lines: {})", m_firstSkipped,
                                       m_skippedCount));
    if (!m_endWarning.empty())
        warnings.push_back(m_endWarning);
    return warnings;
}

} // namespace camscope
