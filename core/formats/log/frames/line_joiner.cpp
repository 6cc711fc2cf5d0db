#include "core/formats/log/frames/line_joiner.h"

#include "camscope/base/error.h"
#include "core/base/text.h"
#include "core/formats/log/trace_reader.h"
#include "core/model/camera/logged_camera.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

namespace camscope {
namespace {

constexpr std::size_t maxLinesPerRow = 256;

/// A row with many lines makes columns that are empty in all other rows.
constexpr std::size_t maxGrowth = 4;
constexpr std::size_t cellsAtAnyGrowth = 1'000'000;

bool isSameCell(const Column& column, FrameIndex a, FrameIndex b) {
    return column.type() == ValueType::Text ? column.textAt(a) == column.textAt(b) : column[a] == column[b];
}

/// "pos_2.x" for "pos.x", so that it is still part of a point.
std::string furtherName(const std::string& name, std::size_t number) {
    const bool isCoordinate = name.size() > 2 && name[name.size() - 2] == '.';
    const std::size_t stem = name.size() - (isCoordinate ? 2 : 0);
    return fmt::format("{}_{}{}", name.substr(0, stem), number, name.substr(stem));
}

} // namespace

LineJoiner::LineJoiner(const RowTable& lines)
    : m_lines(lines), m_next(lines.numbers.size(), Column::noRow), m_isFirst(lines.numbers.size()) {
    for (const std::vector<Column>* list : {&lines.columns, &lines.notes}) {
        for (const Column& column : *list) {
            m_columns.push_back(&column);
            if (logged::isCameraColumn(column.name()))
                m_cameraColumns.push_back(&column);
        }
    }
}

void LineJoiner::add(std::span<const FrameIndex> lines, const Takes::Locator& locate) {
    struct Row {
        std::int64_t number = 0;
        FrameIndex first = 0;
        FrameIndex last = 0;
        std::size_t count = 1;
    };
    std::vector<Row> timeline;
    for (const FrameIndex line : lines) {
        const std::int64_t number = m_lines.numbers[line];
        const auto row = !timeline.empty() && number <= timeline.back().number
                             ? std::ranges::lower_bound(timeline, number, {}, &Row::number)
                             : timeline.end();
        const bool joins =
            row != timeline.end() && row->number == number &&
            (&*row == &timeline.back() ? continuesFrame(row->first, line) : onlyAddsTo(row->first, line));
        if (!joins) {
            timeline.erase(row, timeline.end());
            timeline.push_back({number, line, line});
            m_isFirst[line] = true;
        } else if (++row->count > maxLinesPerRow) {
            throw Error(fmt::format("{}: frame {} has more than the limit of {} lines", locate(line), number,
                                    maxLinesPerRow));
        } else {
            m_next[std::exchange(row->last, line)] = line;
            m_hasJoined = true;
        }
    }
}

FrameIndex LineJoiner::lineWith(const Column& column, FrameIndex row) const {
    while (row != Column::noRow && column.isGap(row))
        row = m_next[row];
    return row;
}

/// A line that gives the camera again starts a new take. Where none is known, one with the first line's
/// columns does.
bool LineJoiner::continuesFrame(FrameIndex row, FrameIndex line) const {
    const auto isGivenAgain = [&](const Column* column) {
        return !column->isGap(line) && lineWith(*column, row) != Column::noRow;
    };
    const auto isAsInFirst = [&](const Column* column) { return column->isGap(line) == column->isGap(row); };
    return m_cameraColumns.empty() ? !std::ranges::all_of(m_columns, isAsInFirst)
                                   : std::ranges::none_of(m_cameraColumns, isGivenAgain);
}

/// A line for an earlier frame may as well follow a state load, so it must contradict nothing.
bool LineJoiner::onlyAddsTo(FrameIndex row, FrameIndex line) const {
    bool adds = false;
    for (const Column* column : m_columns) {
        if (column->isGap(line))
            continue;
        const FrameIndex other = lineWith(*column, row);
        if (other != Column::noRow &&
            (logged::isCameraColumn(column->name()) || !isSameCell(*column, line, other)))
            return false;
        adds = adds || other == Column::noRow;
    }
    return adds;
}

std::vector<FrameIndex> LineJoiner::firstLines() const {
    std::vector<FrameIndex> lines;
    for (FrameIndex line = 0; line < std::ssize(m_isFirst); ++line) {
        if (m_isFirst[line])
            lines.push_back(line);
    }
    return lines;
}

std::vector<std::vector<FrameIndex>> LineJoiner::layersOf(const Column& column,
                                                          std::span<const FrameIndex> rows) const {
    std::vector layers(1, std::vector(rows.size(), Column::noRow));
    std::vector<FrameIndex> given;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        given.clear();
        for (FrameIndex line = rows[row]; line != Column::noRow; line = m_next[line]) {
            if (!column.isGap(line))
                given.push_back(line);
        }
        // What every line repeats, such as the time, is one value.
        if (std::ranges::all_of(given,
                                [&](FrameIndex line) { return isSameCell(column, line, given.front()); }))
            given.resize(std::min<std::size_t>(given.size(), 1));
        if (given.size() * rows.size() >
            std::max(maxGrowth * m_next.size(), cellsAtAnyGrowth / m_columns.size())) {
            throw Error(
                fmt::format("frame {} gives {} on {} lines, which is past the limit of {} times the mean",
                            m_lines.numbers[rows[row]], inQuotes(column.name()), given.size(), maxGrowth));
        }
        while (layers.size() < given.size())
            layers.emplace_back(rows.size(), Column::noRow);
        for (std::size_t layer = 0; layer < given.size(); ++layer)
            layers[layer][row] = given[layer];
    }
    return layers;
}

RowTable LineJoiner::rows(bool hasRig) const {
    const std::vector<FrameIndex> rows = firstLines();
    RowTable table{{}, {}, {}, m_lines.frameStep, m_lines.cameraColumn};
    for (const FrameIndex line : rows)
        table.numbers.push_back(m_lines.numbers[line]);
    std::set<std::string> names;
    for (const Column* column : m_columns)
        names.insert(column->name());

    for (std::size_t i = 0; i < m_columns.size(); ++i) {
        const Column& column = *m_columns[i];
        const std::vector<std::vector<FrameIndex>> layers = layersOf(column, rows);
        (i < m_lines.columns.size() ? table.columns : table.notes).push_back(column.gathered(layers.front()));
        std::size_t number = 2;
        for (const std::vector<FrameIndex>& layer : std::span(layers).subspan(1)) {
            while (!names.insert(furtherName(column.name(), number)).second)
                ++number;
            if (names.size() > maxColumnCount)
                throw Error(fmt::format("the lines of a frame make more than the limit of {} columns",
                                        maxColumnCount));
            (hasRig ? table.notes : table.columns)
                .push_back(column.gathered(layer).renamed(furtherName(column.name(), number)));
        }
    }
    return table;
}

} // namespace camscope
