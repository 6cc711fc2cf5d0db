#include "core/formats/log/rows/header.h"

#include "camscope/base/error.h"
#include "core/base/text.h"
#include "core/formats/log/columns/column_names.h"
#include "core/formats/log/rows/json_row.h"
#include "core/formats/log/trace_reader.h"

#include <algorithm>

namespace camscope {
namespace {

constexpr std::size_t linesSearched = 100;
constexpr std::size_t bytesSearched = 4 * InputFile::maxLineBytes;

/// A row of units may come between the header and the numbers.
constexpr std::size_t rowsTried = 3;

constexpr std::array separators{Separator::Comma, Separator::Semicolon, Separator::Tab, Separator::Bar,
                                Separator::Blanks};

struct Sample {
    std::string text;
    std::size_t line = 0;
};

/// The first lines that are neither blank nor comments.
struct Opening {
    std::vector<Sample> rows;
    Sample commentAbove; ///< Some programs write the header as a comment.
};

/// What a line holds, if it is split in one way.
struct Shape {
    std::size_t cells = 0;
    std::size_t filled = 0;
    std::size_t numbers = 0;
    bool namesFrame = false;

    bool isAllNumbers() const { return numbers >= 2 && numbers == filled; }
};

/// How likely a line is to be the header. The members are in order of weight.
struct Likelihood {
    bool rowsFit = false;
    bool namesFrame = false;
    std::size_t numbersBelow = 0;
    std::size_t names = 0;

    friend auto operator<=>(const Likelihood&, const Likelihood&) = default;
};

Opening peekOpening(LineReader& lines) {
    Opening opening;
    std::size_t bytes = 0;
    lines.mark();
    while (opening.rows.size() < linesSearched && bytes < bytesSearched) {
        const auto line = lines.next();
        if (!line)
            break;
        if (const auto comment = commentIn(line->text)) {
            if (opening.rows.empty())
                opening.commentAbove = {std::string(*comment), line->number};
        } else if (!isBlank(line->text)) {
            opening.rows.push_back({std::string(line->text), line->number});
            bytes += line->text.size();
        }
    }
    lines.rewind();
    return opening;
}

Shape shapeOf(std::string_view line, Separator separator) {
    std::vector<Cell> cells;
    // Each line is tried in many ways, and one with more cells than this is refused whatever they hold.
    splitRow(line, separator, cells, maxColumnCount + 1);
    Shape shape{.cells = cells.size()};
    for (const Cell& cell : cells) {
        shape.filled += cell.text.empty() ? 0 : 1;
        // A column may be called "inf" or "true".
        shape.numbers +=
            cell.isNumber() && cell.text.find_first_of("0123456789") != std::string::npos ? 1 : 0;
        shape.namesFrame = shape.namesFrame || (cell.kind == Cell::Kind::Text && isFrameName(cell.text));
    }
    return shape;
}

std::optional<Likelihood> weigh(std::string_view line, Separator separator, std::span<const Sample> below) {
    if (separator == Separator::Blanks && line.find_first_of(",;") != std::string_view::npos)
        return std::nullopt;
    const Shape header = shapeOf(line, separator);
    if (header.numbers > 0)
        return std::nullopt;
    Likelihood likelihood{.namesFrame = header.namesFrame, .names = header.filled};
    for (const Sample& sample : below.first(std::min(below.size(), rowsTried))) {
        const Shape row = shapeOf(sample.text, separator);
        if (row.numbers > 0 && row.cells >= header.filled && row.filled <= header.cells) {
            likelihood.rowsFit = true;
            likelihood.numbersBelow = std::max(likelihood.numbersBelow, row.numbers);
        }
    }
    // Prose has a number here and there too, and a sentence may have the word "frame".
    const bool isTable = header.filled >= 2 && likelihood.numbersBelow >= 2;
    const bool isSentence = separator == Separator::Blanks && !isTable;
    return isTable || (header.namesFrame && !isSentence) ? std::optional(likelihood) : std::nullopt;
}

Header headerOf(const Sample& sample, Separator separator) {
    std::vector<Cell> cells;
    splitRow(sample.text, separator, cells);
    Header header{.names = {}, .line = sample.line, .separator = separator};
    for (const Cell& cell : cells)
        header.names.emplace_back(cell.text);
    return header;
}

std::optional<Separator> separatorOfNumbers(std::string_view line) {
    const auto* const found = std::ranges::find_if(
        separators, [&](Separator separator) { return shapeOf(line, separator).isAllNumbers(); });
    return found == separators.end() ? std::nullopt : std::optional(*found);
}

Header headerAboveNumbers(const Opening& opening, const Sample& first, Separator separator) {
    const std::size_t count = headerOf(first, separator).names.size();
    for (const Separator own : {separator, Separator::Blanks, Separator::Comma}) {
        const Shape comment = shapeOf(opening.commentAbove.text, own);
        if (comment.filled == count && comment.numbers == 0) {
            Header header = headerOf(opening.commentAbove, own);
            header.separator = separator;
            return header;
        }
    }
    return {std::vector<std::string>(count), first.line - 1, separator, false, true};
}

Header findHeader(const Opening& opening) {
    if (opening.rows.empty())
        throw Error("has no header row: it is not a trace or a Slippi replay");
    std::optional<Header> best;
    Likelihood bestLikelihood;
    for (std::span<const Sample> rest = opening.rows; !rest.empty(); rest = rest.subspan(1)) {
        const Sample& sample = rest.front();
        if (isJsonRow(sample.text) && !best)
            return {.names = {}, .line = sample.line - 1, .isJson = true};
        // No header comes after numbers, or they would be dropped as a title.
        if (const auto separator = separatorOfNumbers(sample.text))
            return best ? *best : headerAboveNumbers(opening, sample, *separator);
        for (const Separator separator : separators) {
            const auto likelihood = weigh(sample.text, separator, rest.subspan(1));
            if (likelihood && (!best || *likelihood > bestLikelihood)) {
                best = headerOf(sample, separator);
                bestLikelihood = *likelihood;
            }
        }
        if (bestLikelihood.rowsFit && bestLikelihood.namesFrame && bestLikelihood.numbersBelow >= 3 &&
            rest.size() > 1 && best && shapeOf(rest[1].text, best->separator).numbers > 0)
            break;
    }
    if (!best) {
        failAt(
            opening.rows.front().line,
            "not a trace or a Slippi replay: a trace or a log has a row of names and then rows of numbers");
    }
    return *best;
}

} // namespace

bool isBlank(std::string_view line) {
    return line.find_first_not_of(" \t,;|\"") == std::string_view::npos;
}

Header readHeader(LineReader& lines, Directives& directives) {
    const Header header = findHeader(peekOpening(lines));
    for (std::size_t number = 1; number <= header.line; ++number) {
        if (const auto comment = commentIn(lines.next().value_or(Line{}).text))
            directives.add(*comment, number);
    }
    return header;
}

} // namespace camscope
