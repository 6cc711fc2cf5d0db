#include "core/formats/log/rows/labelled_rows.h"

#include "core/base/text.h"
#include "core/formats/log/cells/short_decimal.h"
#include "core/formats/log/cells/time_stamp.h"
#include "core/formats/log/columns/column_names.h"
#include "core/formats/log/columns/usual_names.h"

#include <algorithm>

namespace camscope {
namespace {

using NameSet = std::set<std::string>;

/// An engine prints thousands of lines before the game starts.
constexpr std::size_t consoleBytesSearched = 4 * InputFile::maxLineBytes;
constexpr std::size_t linesToBeSure = 64;
constexpr std::size_t longestConsoleLine = 16'384;
constexpr std::size_t patternsKept = 16;
constexpr std::string_view firstBareValue = "value1";

/// What only one engine prints.
constexpr std::array<std::pair<std::string_view, Convention>, 9> engineSigns{
    {{"UnityEngine.", Convention::Unity},
     {"LogTemp:", Convention::Unreal},
     {"LogBlueprintUserMessages:", Convention::Unreal},
     {"Godot Engine", Convention::Godot},
     {"), O: (", Convention::Godot},
     {"<Euler (", Convention::Blender},
     {"<Quaternion (w=", Convention::Blender},
     {";setang", Convention::Source},
     {"LogInit:", Convention::Unreal}}};

NameSet ownNamesOf(const LabelledLine& line) {
    NameSet names;
    for (const LabelledValue& value : line.values) {
        if (!value.isPrefix())
            names.insert(value.name);
    }
    return names;
}

std::size_t countShared(const NameSet& a, const NameSet& b) {
    return static_cast<std::size_t>(
        std::ranges::count_if(a, [&](const std::string& name) { return b.contains(name); }));
}

/// The lines that have one set of names.
struct LineKind {
    LabelledLine first; ///< Its tokens' text is gone.
    std::size_t firstLine = 0;
    std::size_t count = 0;
    std::vector<double> bareValues{};

    bool mayBeRows() const {
        return first.hasVector || std::ranges::any_of(first.values, isFrameName, &LabelledValue::name);
    }
};

class ConsoleSurvey {
public:
    void add(const Line& line) {
        for (const auto& [sign, convention] : engineSigns) {
            if (!m_header.convention && line.text.find(sign) != std::string_view::npos) {
                m_header.convention = convention;
                m_header.conventionSign = sign;
            }
        }
        LabelledLine read = readLabelledLine(line.text.substr(0, longestConsoleLine));
        const auto bare = std::ranges::find(read.values, firstBareValue, &LabelledValue::name);
        const bool hasBare = bare != read.values.end();
        const double value = hasBare ? parseCell(bare->token.text).number : 0;
        NameSet names = ownNamesOf(read);
        LineKind& kind =
            m_kinds.try_emplace(std::move(names), LineKind{std::move(read), line.number}).first->second;
        ++kind.count;
        ++m_lineCount;
        if (hasBare)
            kind.bareValues.push_back(value);
        if (kind.mayBeRows() && (m_commonest == nullptr || rankOf(kind) > rankOf(*m_commonest)))
            m_commonest = &kind;
    }

    bool isSure() const {
        return m_commonest != nullptr && m_commonest->first.hasVector && m_commonest->count >= linesToBeSure;
    }

    std::optional<Header> header() && {
        if (m_commonest == nullptr || (m_commonest->count == 1 && m_lineCount > 2))
            return std::nullopt;
        std::map<std::size_t, const LineKind*> byLine;
        for (const auto& [names, kind] : m_kinds) {
            if (&kind == m_commonest || recursBesideCommonest(kind)) {
                byLine[kind.firstLine] = &kind;
                m_header.rowNames.push_back(names);
            }
        }
        for (const auto& entry : byLine)
            addNames(entry.second->first);
        const CameraLayout named = withUsualNames({}, m_header.names);
        const bool namesPlace = named.has(CameraPart::Eye) || named.has(CameraPart::Matrix);
        if (m_commonest->first.values.size() < 2 || (!m_commonest->first.hasPunctuation && !namesPlace))
            return std::nullopt;
        m_header.line = byLine.begin()->first - 1;
        nameCounter();
        const auto isApart = [&](const NameSet& names) {
            return countShared(names, m_header.rowNames.front()) == 0;
        };
        m_header.hasMadeUpFrames =
            !usualFrameColumn(m_header.names) && std::ranges::any_of(m_header.rowNames, isApart);
        if (m_header.hasMadeUpFrames)
            m_header.names.emplace_back("frame");
        return std::move(m_header);
    }

private:
    static std::pair<bool, std::size_t> rankOf(const LineKind& kind) {
        return {kind.first.hasVector && kind.count > 1, kind.count};
    }

    /// A line with only some of the commonest's names, such as "Hit at (1, 2, 3)", is no kind of row of its
    /// own.
    bool recursBesideCommonest(const LineKind& kind) const {
        const NameSet names = ownNamesOf(kind.first);
        const bool addsNothing = countShared(names, ownNamesOf(m_commonest->first)) == names.size();
        return kind.mayBeRows() && 4 * kind.count > m_commonest->count &&
               (kind.count > 1 || m_commonest->count < 3) &&
               (!addsNothing || std::ranges::any_of(names, isFrameName));
    }

    void addNames(const LabelledLine& line) {
        for (const LabelledValue& value : line.values) {
            if (std::ranges::count(m_header.names, value.name) == 0)
                m_header.names.push_back(value.name);
            if (value.isPositional)
                m_header.positional.insert(value.name);
            if (!m_header.convention && value.name == prefixFrameName) {
                m_header.convention = Convention::Unreal;
                m_header.conventionSign = "[date-time:ms][frame]";
            }
        }
    }

    /// A bare number that starts each line and counts up is its frame or its time.
    void nameCounter() {
        const std::vector<double>& values = m_commonest->bareValues;
        const auto column = std::ranges::find(m_header.names, firstBareValue);
        if (values.empty() || column - m_header.names.begin() > 1 || !std::ranges::is_sorted(values) ||
            values.front() == values.back())
            return;
        const bool isWhole =
            std::ranges::all_of(values, [](double value) { return value == std::trunc(value); });
        const bool countsFrames =
            isWhole && values.back() - values.front() <= 4 * static_cast<double>(values.size());
        if (countsFrames ? !usualFrameColumn(m_header.names)
                         : std::ranges::count(m_header.names, "time") == 0)
            *column = m_header.counterName = countsFrames ? "frame" : "time";
    }

    Header m_header{.names = {}, .separator = Separator::Blanks, .form = RowForm::Labelled};
    std::map<NameSet, LineKind> m_kinds;
    const LineKind* m_commonest = nullptr;
    std::size_t m_lineCount = 0;
};

/// Returns how much of `text` the value takes up.
std::size_t readAnyValue(std::string_view text, ConsoleToken::Kind kind, bool decimalCommas, Cell& cell) {
    const std::size_t length =
        kind == ConsoleToken::Kind::Text ? textValueLength(text) : numberLength(text, decimalCommas);
    const bool isQuoted = length > 1 && (text.front() == '"' || text.front() == '\'');
    cell = parseCell(isQuoted ? text.substr(1, length - 2) : text.substr(0, length));
    return length;
}

/// A line that lacks a value or has more is still a row, but one that merely shares a name is not.
bool isRowOf(const Header& header, const LabelledLine& line, bool isWhole) {
    const NameSet names = ownNamesOf(line);
    return std::ranges::any_of(header.rowNames, [&](const NameSet& known) {
        const std::size_t shared = countShared(names, known);
        return shared == known.size() ? known.size() > 1 || names.size() == 1
                                      : isWhole && 2 * shared > known.size();
    });
}

} // namespace

std::optional<Header> findLabelledLines(LineReader& lines) {
    ConsoleSurvey survey;
    lines.mark();
    for (std::size_t bytes = 0; bytes < consoleBytesSearched && !survey.isSure();) {
        const std::optional<Line> line = lines.next();
        if (!line)
            break;
        bytes += line->text.size() + 1;
        if (!commentIn(line->text) && !isBlank(line->text))
            survey.add(*line);
    }
    lines.rewind();
    return std::move(survey).header();
}

Cell LabelledRows::cellOf(std::int64_t number, std::size_t column) {
    std::array<char, 20>& digits = m_digits[column];
    const char* end = std::to_chars(digits.begin(), digits.end(), number).ptr;
    return {{digits.data(), end},
            static_cast<double>(number),
            static_cast<std::uint64_t>(number),
            Cell::Kind::Integer,
            Notation::Integer};
}

std::size_t LabelledRows::readStamp(std::string_view text, std::size_t column, Cell& cell) {
    const std::optional<TimeStamp> stamp = scanTimeStamp(text);
    if (!stamp)
        return 0;
    cell = cellOf(m_lastStamp = afterMidnights(stamp->nanoseconds, m_lastStamp), column);
    return stamp->length;
}

bool LabelledRows::matches(const Pattern& pattern, std::string_view line, std::vector<Cell>& cells) {
    Cell unused;
    for (const Pattern::Step& step : pattern.steps) {
        if (!line.starts_with(step.before))
            return false;
        line.remove_prefix(step.before.size());
        while (line.starts_with(' ') || line.starts_with('\t'))
            line.remove_prefix(1);
        Cell& cell = pattern.isRow ? cells[step.column] : unused;
        const char* const end = line.data() + line.size();
        const bool isPlain = step.kind == ConsoleToken::Kind::Number && !pattern.decimalCommas;
        const char* const stop =
            isPlain ? scanDecimal(line.data(), line.data() + line.size(), '.', cell) : nullptr;
        std::size_t length = 0;
        if (stop != nullptr && (stop == end || (!isLetter(*stop) && *stop != '#'))) {
            length = static_cast<std::size_t>(stop - line.data());
        } else if (step.kind == ConsoleToken::Kind::Stamp) {
            length = readStamp(line, step.column, cell);
        } else {
            length = readAnyValue(line, step.kind, pattern.decimalCommas, cell);
        }
        if (length == 0)
            return false;
        cell.mayGroup = false;
        line.remove_prefix(length);
    }
    return line == pattern.tail;
}

LabelledRows::Pattern LabelledRows::learn(const Line& line, Header& header) {
    const LabelledLine read =
        line.text.size() <= longestConsoleLine ? readLabelledLine(line.text) : LabelledLine();
    Pattern pattern{{}, {}, isRowOf(header, read, line.isWhole), read.decimalCommas};
    std::string_view rest = line.text;
    for (const LabelledValue& value : read.values) {
        const std::string& name =
            value.name == firstBareValue && !header.counterName.empty() ? header.counterName : value.name;
        if (pattern.isRow && m_columns.try_emplace(name, header.names.size()).second)
            header.names.push_back(name);
        const std::string_view before(rest.begin(), value.token.text.begin());
        pattern.steps.push_back({std::string(before.substr(0, before.find_last_not_of(" \t") + 1)),
                                 value.token.kind, pattern.isRow ? m_columns[name] : 0});
        rest = {value.token.text.end(), rest.end()};
    }
    pattern.tail = rest;
    return pattern;
}

/// A line with no frame of its own belongs to the last one, or with made-up frames to the next once it
/// repeats.
void LabelledRows::countFrames(const Pattern& pattern, const Header& header, std::vector<Cell>& cells) {
    constexpr std::int64_t prefixPeriod = 1000;
    if (const std::optional<std::size_t> column = m_prefixFrameColumn; column && cells[*column].isWhole()) {
        const auto printed = static_cast<std::int64_t>(cells[*column].number);
        m_prefixFrame += ((printed - m_prefixFrame) % prefixPeriod + prefixPeriod) % prefixPeriod;
        cells[*column] = cellOf(m_prefixFrame, *column);
    }
    if (!m_frameColumn)
        return;
    if (header.hasMadeUpFrames) {
        const auto repeats = [&](const Pattern::Step& step) {
            return step.kind != ConsoleToken::Kind::Stamp && m_filled.contains(step.column);
        };
        if (!m_frame || std::ranges::any_of(pattern.steps, repeats)) {
            m_frame = m_frame.value_or(-1) + 1;
            m_filled.clear();
        }
        for (const Pattern::Step& step : pattern.steps)
            m_filled.insert(step.column);
    }
    if (Cell& frame = cells[*m_frameColumn]; frame.isWhole())
        m_frame = static_cast<std::int64_t>(frame.number);
    else if (frame.kind == Cell::Kind::Gap && m_frame)
        frame = cellOf(*m_frame, *m_frameColumn);
}

bool LabelledRows::read(const Line& line, Header& header, std::vector<Cell>& cells) {
    if (m_columns.empty()) {
        for (const std::string& name : header.names)
            m_columns.emplace(name, m_columns.size());
        m_frameColumn = usualFrameColumn(header.names);
        m_prefixFrameColumn = findName(header.names, prefixFrameName);
    }
    const auto fits = [&](const Pattern& pattern) {
        if (pattern.isRow &&
            (pattern.steps.size() < header.names.size() || cells.size() < header.names.size()))
            cells.assign(header.names.size(), {});
        return matches(pattern, line.text, cells);
    };
    std::size_t tried = 0;
    while (tried < m_patterns.size() && !fits(m_patterns[m_lastMatch])) {
        m_lastMatch = (m_lastMatch + 1) % m_patterns.size();
        ++tried;
    }
    if (tried == m_patterns.size()) {
        m_lastMatch = m_learned++ % patternsKept;
        m_patterns.resize(std::max(m_patterns.size(), m_lastMatch + 1));
        m_patterns[m_lastMatch] = learn(line, header);
        if (!fits(m_patterns[m_lastMatch]))
            return false;
    }
    const Pattern& pattern = m_patterns[m_lastMatch];
    if (pattern.isRow)
        countFrames(pattern, header, cells);
    return pattern.isRow;
}

} // namespace camscope
