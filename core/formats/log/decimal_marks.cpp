#include "core/formats/log/decimal_marks.h"

#include "core/base/text.h"
#include "core/formats/log/line_reader.h"

#include <fmt/core.h>

namespace camscope {

void DecimalMarks::Use::note(const Cell& cell, std::size_t atLine, std::size_t atColumn) {
    isProven = !cell.mayGroup;
    if (doubtful.empty()) {
        doubtful = cell.text;
        line = atLine;
        column = atColumn;
    }
}

void DecimalMarks::Use::fail() const {
    failAt(line, column,
           inQuotes(doubtful) + " may be a decimal or thousands; save the file with no thousands separators");
}

std::optional<std::string> DecimalMarks::judge(Separator separator) const {
    if (m_comma.isInDoubt() && (m_point.isSeen() || separator == Separator::Comma))
        m_comma.fail();
    if (m_point.isInDoubt() && m_comma.isSeen())
        m_point.fail();
    // Semicolons are what a spreadsheet writes where the comma is the decimal mark.
    if (!m_comma.isInDoubt() || separator == Separator::Semicolon)
        return std::nullopt;
    return fmt::format("line {}, column {}: {} is read as a decimal, not as thousands", m_comma.line,
                       m_comma.column + 1, inQuotes(m_comma.doubtful));
}

} // namespace camscope
