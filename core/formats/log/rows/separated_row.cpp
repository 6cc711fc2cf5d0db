#include "core/formats/log/rows/separated_row.h"

#include "core/formats/log/cells/short_decimal.h"

#include <algorithm>

namespace camscope {
namespace {

/// Where the quote that opens `text` closes. Two in a row stand for one.
std::size_t closingQuote(std::string_view text) {
    std::size_t at = text.find('"', 1);
    while (at != std::string_view::npos && text.substr(at).starts_with("\"\""))
        at = text.find('"', at + 2);
    return at;
}

/// Reads any cell from the start of `rest`, and returns its length; npos if its quote is never closed.
std::size_t readAnyCell(std::string_view rest, Separator separator, Cell& cell) {
    const std::size_t close = rest.starts_with('"') ? closingQuote(rest) : 0;
    if (close == std::string_view::npos) {
        cell = {.text = rest, .kind = Cell::Kind::Text};
        return close;
    }
    const std::string_view text =
        rest.substr(0, separator == Separator::Blanks ? rest.find_first_of(" \t", close)
                                                      : rest.find(static_cast<char>(separator), close));
    const bool isQuoted = close > 0 && text.find_last_not_of(" \t") == close;
    cell = parseCell(isQuoted ? text.substr(1, close - 1) : text);
    cell.escapes = isQuoted ? Cell::Escapes::DoubledQuote : Cell::Escapes::None;
    if (cell.text.starts_with('\'') && looksLikeFormula(cell.text))
        cell.text.remove_prefix(1);
    return text.size();
}

} // namespace

bool splitRow(std::string_view line, Separator separator, std::vector<Cell>& cells, std::size_t most) {
    const auto between = static_cast<char>(separator);
    const char otherMark = separator == Separator::Comma ? '.' : ',';
    const char otherBlank = separator == Separator::Tab ? ' ' : '\t';
    const char* at = line.data();
    const char* const end = at + line.size();
    // The last row's cells are written over, which is quicker than making new ones.
    std::size_t count = 0;
    bool isClosed = true;
    for (;; ++at) {
        while (at != end && (*at == ' ' || *at == otherBlank))
            ++at;
        if (at == end && separator == Separator::Blanks)
            break;
        Cell& cell = count < cells.size() ? cells[count] : cells.emplace_back();
        ++count;
        const char* const stop = scanDecimal(at, end, otherMark, cell);
        if (stop != nullptr && (stop == end || *stop == between)) {
            at = stop;
        } else {
            const std::size_t length = readAnyCell({at, end}, separator, cell);
            isClosed = length != std::string_view::npos;
            at = isClosed ? at + length : end;
        }
        if (at == end || count == most)
            break;
    }
    cells.resize(count);
    return isClosed;
}

} // namespace camscope
