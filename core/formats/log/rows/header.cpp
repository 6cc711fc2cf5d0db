#include "core/formats/log/rows/header.h"

#include "camscope/base/error.h"
#include "core/base/text.h"
#include "core/formats/log/columns/column_names.h"
#include "core/formats/log/columns/usual_names.h"
#include "core/formats/log/rows/json_row.h"
#include "core/formats/log/rows/labelled_rows.h"
#include "core/formats/log/rows/vector_cells.h"
#include "core/formats/log/trace_reader.h"

#include <algorithm>
#include <utility>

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

std::optional<Likelihood> likelihoodOf(std::string_view line, Separator separator,
                                       std::span<const Sample> below) {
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
    return {std::vector<std::string>(count), first.line - 1, separator, RowForm::Separated, true};
}

std::optional<Header> findHeader(const Opening& opening) {
    std::optional<Header> best;
    Likelihood bestLikelihood;
    for (std::span<const Sample> rest = opening.rows; !rest.empty(); rest = rest.subspan(1)) {
        const Sample& sample = rest.front();
        if (isJsonRow(sample.text) && !best)
            return Header{.names = {}, .line = sample.line - 1, .form = RowForm::Json};
        // No header comes after numbers, or they would be dropped as a title.
        if (const auto separator = separatorOfNumbers(sample.text))
            return best ? *best : headerAboveNumbers(opening, sample, *separator);
        for (const Separator separator : separators) {
            const auto likelihood = likelihoodOf(sample.text, separator, rest.subspan(1));
            if (likelihood && (!best || *likelihood > bestLikelihood)) {
                best = headerOf(sample, separator);
                bestLikelihood = *likelihood;
            }
        }
        if (bestLikelihood.rowsFit && bestLikelihood.namesFrame && bestLikelihood.numbersBelow >= 3 &&
            rest.size() > 1 && best && shapeOf(rest[1].text, best->separator).numbers > 0)
            break;
    }
    return best;
}

std::span<const Sample> rowsUnder(const Header& header, const Opening& opening) {
    return {std::ranges::upper_bound(opening.rows, header.line, {}, &Sample::line), opening.rows.end()};
}

/// Whether most of the lines under the header are its rows, which in console text they are not.
bool isBorneOut(const Header& header, const Opening& opening) {
    const std::span<const Sample> rows = rowsUnder(header, opening);
    const auto named =
        static_cast<std::size_t>(std::ranges::count_if(header.names, std::not_fn(&std::string::empty)));
    const auto fits = [&](const Sample& sample) {
        const Shape row = shapeOf(sample.text, header.separator);
        // Split at blanks, "pos 1 2 3" fits any title of four words.
        const bool isLabelled = header.separator == Separator::Blanks && row.numbers < row.filled &&
                                !usualFrameColumn(header.names) &&
                                !withUsualNames({}, header.names).has(CameraPart::Eye);
        return row.cells >= named && row.filled <= header.names.size() && row.numbers > 0 && !isLabelled &&
               (header.separator != Separator::Comma ||
                splitOutsideBrackets(sample.text, header.separator).size() == row.cells);
    };
    return 2 * std::ranges::count_if(rows, fits) >= std::ssize(rows);
}

/// For each cell of the rows under a header, the parts of the vector that it holds in all of them.
std::vector<std::vector<LabelledValue>> vectorsUnder(const Header& header, std::span<const Sample> rows) {
    std::vector<std::vector<LabelledValue>> vectors(header.names.size());
    std::vector<bool> isPlain(vectors.size());
    std::size_t fitting = 0;
    for (const Sample& sample : rows) {
        const std::vector<std::string_view> cells = splitOutsideBrackets(sample.text, header.separator);
        if (cells.size() != vectors.size() && &sample == rows.data())
            return {};
        fitting += cells.size() == vectors.size() ? 1 : 0;
        for (std::size_t i = 0; cells.size() == vectors.size() && i < cells.size(); ++i) {
            if (isPlain[i] || cells[i].empty() || !vectors[i].empty())
                continue;
            vectors[i] = vectorIn(cells[i]);
            isPlain[i] = vectors[i].empty();
        }
    }
    const bool hasOne = std::ranges::any_of(vectors, [](const auto& parts) { return parts.size() >= 3; });
    return hasOne && 2 * fitting > rows.size() ? vectors : decltype(vectors)();
}

void nameVectorParts(Header& header, const std::vector<std::vector<LabelledValue>>& vectors) {
    const std::vector<std::string> stems = std::exchange(header.names, {});
    for (std::size_t i = 0; i < stems.size(); ++i) {
        header.widths.push_back(std::max<std::size_t>(vectors[i].size(), 1));
        if (vectors[i].empty())
            header.names.push_back(stems[i]);
        for (const LabelledValue& part : vectors[i]) {
            header.names.push_back(stems[i] + '.' + part.name);
            if (part.isPositional)
                header.positional.insert(header.names.back());
        }
    }
}

std::optional<Header> findVectorHeader(const Opening& opening) {
    constexpr std::size_t titlesPassed = 4;
    for (const Sample& sample : std::span(opening.rows).first(std::min(opening.rows.size(), titlesPassed))) {
        for (const Separator separator : separators) {
            const Shape shape = shapeOf(sample.text, separator);
            if (shape.numbers > 0 || shape.filled < 2 || shape.cells > maxColumnCount ||
                readLabelledLine(sample.text).hasVector ||
                (separator == Separator::Blanks && !shape.namesFrame))
                continue;
            Header header = headerOf(sample, separator);
            const auto vectors = vectorsUnder(header, rowsUnder(header, opening));
            if (vectors.empty())
                continue;
            nameVectorParts(header, vectors);
            return header;
        }
    }
    return std::nullopt;
}

/// A table with no header whose rows each have a word or two among their numbers.
std::optional<Header> findRowsWithText(const Opening& opening) {
    const Sample& first = opening.rows.front();
    for (const Separator separator : separators) {
        const Shape shape = shapeOf(first.text, separator);
        if (shape.numbers < 3 || 2 * shape.numbers <= shape.filled)
            continue;
        const auto isAlike = [&](const Sample& sample) {
            return shapeOf(sample.text, separator).cells == shape.cells;
        };
        if (2 * std::ranges::count_if(opening.rows, isAlike) > std::ssize(opening.rows))
            return headerAboveNumbers(opening, first, separator);
    }
    return std::nullopt;
}

bool countsUp(const Header& header, const Opening& opening) {
    std::vector<double> numbers;
    std::vector<Cell> cells;
    for (const Sample& sample : rowsUnder(header, opening)) {
        splitRow(sample.text, header.separator, cells, 1);
        if (cells.empty() || cells.front().kind != Cell::Kind::Integer)
            return false;
        numbers.push_back(cells.front().number);
    }
    return std::ranges::adjacent_find(numbers, std::greater_equal()) == numbers.end();
}

Header chooseHeader(LineReader& lines) {
    const Opening opening = peekOpening(lines);
    if (opening.rows.empty())
        throw Error("has no header row: it is not a trace or a Slippi replay");
    std::optional<Header> header = findHeader(opening);
    if (header && header->form == RowForm::Json)
        return *header;
    if (std::optional<Header> withVectors = findVectorHeader(opening))
        header = std::move(withVectors);
    else if (std::optional<Header> labelled =
                 header && isBorneOut(*header, opening) ? std::nullopt : findLabelledLines(lines))
        return *labelled;
    else if (!header)
        header = findRowsWithText(opening);
    if (!header) {
        failAt(opening.rows.front().line, "not a trace or a Slippi replay: a log has a row of names and then "
                                          "rows of numbers, or lines such as "
                                          "'pos=(1, 2, 3)'");
    }
    header->startsWithCounter = countsUp(*header, opening);
    return *header;
}

} // namespace

bool isBlank(std::string_view line) {
    return line.find_first_not_of(" \t,;|\"") == std::string_view::npos;
}

Header readHeader(LineReader& lines, Directives& directives) {
    const Header header = chooseHeader(lines);
    for (lines.mark(); const std::optional<Line> line = lines.next(); lines.mark()) {
        if (line->number > header.line)
            break;
        if (const auto comment = commentIn(line->text))
            directives.add(*comment, line->number);
    }
    lines.rewind();
    return header;
}

} // namespace camscope
