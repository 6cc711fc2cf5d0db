#include "core/formats/log/rows/vector_cells.h"

#include "camscope/base/error.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace camscope {

std::vector<std::string_view> splitOutsideBrackets(std::string_view line, Separator separator) {
    std::vector<std::string_view> cells;
    int depth = 0;
    bool isQuoted = false;
    std::size_t start = 0;
    for (std::size_t at = 0; at <= line.size(); ++at) {
        const char c = at < line.size() ? line[at] : '\0';
        isQuoted = isQuoted != (c == '"');
        if (!isQuoted)
            depth = std::max(0, depth + (c == '(' || c == '[' ? 1 : c == ')' || c == ']' ? -1 : 0));
        if (at < line.size() && (c != static_cast<char>(separator) || isQuoted || depth > 0))
            continue;
        if (at > start || separator != Separator::Blanks)
            cells.push_back(trimmed(line.substr(start, at - start)));
        start = at + 1;
    }
    return cells;
}

std::vector<LabelledValue> vectorIn(std::string_view cell) {
    constexpr std::size_t longestVector = 1024;
    if (cell.size() > longestVector || cell.find_first_of("([=") == std::string_view::npos)
        return {};
    std::vector<LabelledValue> parts = readLabelledLine(cell).values;
    if (parts.size() < 2)
        return {};
    const std::string stem = parts.front().name.substr(0, parts.front().name.rfind('.') + 1);
    const bool isBare = stem == "vector1." || stem == "rot." || stem == "transform." || stem == "matrix." ||
                        stem.starts_with("quat");
    if (!isBare ||
        !std::ranges::all_of(parts, [&](const LabelledValue& part) { return part.name.starts_with(stem); }))
        return {};
    for (LabelledValue& part : parts)
        part.name.erase(0, stem.size());
    return parts;
}

void splitVectorRow(std::string_view line, Separator separator, std::span<const std::size_t> widths,
                    std::vector<Cell>& cells) {
    const std::vector<std::string_view> texts = splitOutsideBrackets(line, separator);
    std::vector<Cell> plain;
    cells.clear();
    for (std::size_t i = 0; i < texts.size(); ++i) {
        if (i >= widths.size() || widths[i] == 1 || (texts.size() == 1 && widths.size() > 1)) {
            // No cell has this separator, so the text stays in one piece.
            splitRow(texts[i], Separator{'\n'}, plain);
            cells.push_back(plain.front());
            continue;
        }
        const std::size_t before = cells.size();
        for (const ConsoleToken& token : tokensOf(texts[i], hasDecimalCommas(texts[i]))) {
            if (token.kind == ConsoleToken::Kind::Number)
                cells.emplace_back(parseCell(token.text)).mayGroup = false;
        }
        if (cells.size() != before + widths[i] && cells.size() != before)
            throw Error(fmt::format("{} must have {} numbers, as the vectors above it do", inQuotes(texts[i]),
                                    widths[i]));
        // Text in place of a vector is for its columns to refuse.
        cells.resize(before + widths[i], parseCell(texts[i]));
    }
}

} // namespace camscope
