#include "core/formats/log/cells/decimal_marks.h"

#include "core/base/text.h"
#include "core/formats/log/rows/line_reader.h"

#include <fmt/format.h>

namespace camscope {

void DecimalMarks::noteUnproven(const Cell& cell, std::size_t line, std::size_t column) {
    if (cell.kind == Cell::Kind::Integer && cell.bits != 0) {
        m_hasInteger.resize(std::max(m_hasInteger.size(), column + 1));
        m_hasInteger[column] = true;
    }
    if (cell.mark == 0)
        return;
    Use& use = cell.mark == ',' ? m_comma : m_point;
    use.isProven = !cell.mayGroup;
    if (!use.unclear)
        use.unclear = {std::string(cell.text), line, column};
    if (cell.text.ends_with('0') && !use.paddedByColumn.contains(column))
        use.paddedByColumn[column] = {std::string(cell.text), line, column};
}

void DecimalMarks::Example::fail() const {
    failAt(line, column,
           inQuotes(text) + " may be a decimal or thousands; save the file with no thousands separators");
}

std::optional<std::string> DecimalMarks::judge(Separator separator) const {
    // Semicolons are what a spreadsheet writes where the comma is the decimal mark.
    const bool favoursComma = separator == Separator::Semicolon;
    for (const Use* use : {&m_comma, &m_point}) {
        if (use->isProven || !use->unclear)
            continue;
        const Example& unclear = *use->unclear;
        const bool isComma = use == &m_comma;
        if ((isComma ? m_point : m_comma).isSeen() || (isComma && separator == Separator::Comma))
            unclear.fail();
        // No way of writing decimals gives both 995 and 1.000.
        for (const auto& [column, padded] : use->paddedByColumn) {
            if ((favoursComma || separator == Separator::Tab) && column < m_hasInteger.size() &&
                m_hasInteger[column])
                padded.fail();
        }
        if (isComma != favoursComma) {
            return fmt::format("line {}, column {}: {} is read as a decimal, not as thousands", unclear.line,
                               unclear.column + 1, inQuotes(unclear.text));
        }
    }
    return std::nullopt;
}

} // namespace camscope
