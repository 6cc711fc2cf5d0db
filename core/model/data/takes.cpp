#include "core/model/data/takes.h"

#include "camscope/base/error.h"
#include "core/base/size_limits.h"
#include "core/model/data/growing_column.h"
#include "core/model/data/notation.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

namespace camscope {
namespace {

constexpr std::size_t maxFramesPerRow = 100;
constexpr std::size_t cellsAlwaysAllowed = 1'000'000;

} // namespace

const Column* RowTable::findColumn(std::string_view name) const {
    const Column* column = camscope::findColumn(columns, name);
    return column != nullptr ? column : camscope::findColumn(notes, name);
}

RowTable RowTable::gathered(std::span<const FrameIndex> rows) const {
    RowTable part{{}, {}, {}, frameStep, cameraColumn};
    for (const Column& column : columns)
        part.columns.push_back(column.gathered(rows));
    for (const Column& note : notes)
        part.notes.push_back(note.gathered(rows));
    for (const FrameIndex row : rows)
        part.numbers.push_back(numbers[row]);
    return part;
}

std::vector<std::size_t> distinctValues(const Column& column) {
    const Column values = column.type() == ValueType::Text ? withDistinctTexts(column) : column;
    std::unordered_map<std::uint64_t, std::size_t> places;
    std::vector<std::size_t> result(values.size());
    std::size_t place = 0;
    for (FrameIndex row = 0; row < values.size(); ++row) {
        if (!values.isGap(row))
            place = places.try_emplace(values[row].wideBits(), places.size()).first->second;
        result[row] = place;
    }
    return result;
}

Takes::Takes(RowTable table, const Locator& locate)
    : m_table(std::move(table)), m_previous(m_table.numbers.size(), Column::noRow) {
    findCameras();
    for (Camera& camera : m_cameras)
        findTakes(camera);
    requireRoom(locate);
}

void Takes::findCameras() {
    const Column* column = m_table.findColumn(m_table.cameraColumn);
    const std::vector<std::size_t> places =
        column != nullptr ? distinctValues(*column) : std::vector<std::size_t>(m_table.numbers.size());
    for (FrameIndex row = 0; row < std::ssize(m_table.numbers); ++row) {
        Camera& camera = places[row] < m_cameras.size() ? m_cameras[places[row]] : m_cameras.emplace_back();
        if (column != nullptr && camera.name.empty() && !column->isGap(row))
            camera.name = cellText(*column, row);
        camera.rows.push_back(row);
    }
}

void Takes::findTakes(Camera& camera) {
    const std::vector<std::int64_t>& numbers = m_table.numbers;
    std::vector<FrameIndex> timeline;
    for (std::size_t place = 0; place < camera.rows.size(); ++place) {
        const FrameIndex row = camera.rows[place];
        const std::int64_t number = numbers[row];
        // After a state load, a counter may be out of step with all that came before.
        const bool isInStep =
            !timeline.empty() && (number - numbers[timeline.back()]) % m_table.frameStep == 0;
        if (!isInStep || number <= numbers[timeline.back()]) {
            while (!timeline.empty() && (!isInStep || numbers[timeline.back()] >= number))
                timeline.pop_back();
            camera.takes.push_back({place, place, timeline.empty() ? number : numbers[timeline.front()]});
        }
        m_previous[row] = timeline.empty() ? Column::noRow : timeline.back();
        timeline.push_back(row);
        camera.takes.back().end = place + 1;
        camera.takes.back().lastNumber = number;
    }
}

void Takes::requireRoom(const Locator& locate) const {
    const std::vector<std::int64_t>& numbers = m_table.numbers;
    const auto frames = static_cast<std::size_t>(longestTake());
    const std::size_t columnCount = m_table.columns.size() + m_table.notes.size() + 1;
    const bool isTooLong = frames > maxFrameCount;
    if (!isTooLong &&
        (frames <= numbers.size() * maxFramesPerRow || frames * columnCount <= cellsAlwaysAllowed)) {
        requireMemory(frames * columnCount * sizeof(std::uint32_t));
        return;
    }

    const auto jumpTo = [&](FrameIndex row) {
        return m_previous[row] == Column::noRow ? 0 : numbers[row] - numbers[m_previous[row]];
    };
    FrameIndex widest = 0;
    for (FrameIndex row = 0; row < std::ssize(numbers); ++row)
        widest = jumpTo(row) > jumpTo(widest) ? row : widest;
    const std::string jump =
        fmt::format("the frame jumps from {} to {}", numbers[widest] - jumpTo(widest), numbers[widest]);
    const Error error(isTooLong
                          ? fmt::format("more than the limit of {} frames: {}", maxFrameCount, jump)
                          : fmt::format("{}: {} rows for {} frames is past the limit of {} frames a row",
                                        jump, numbers.size(), frames, maxFramesPerRow));
    throw error.within(locate ? locate(widest) : fmt::format("row {}", widest));
}

std::size_t Takes::takeCount() const {
    std::size_t count = 0;
    for (const Camera& camera : m_cameras)
        count += camera.takes.size();
    return count;
}

std::int64_t Takes::longestTake() const {
    std::int64_t frames = 0;
    for (const Camera& camera : m_cameras) {
        for (const Take& take : camera.takes)
            frames = std::max(frames, (take.lastNumber - take.firstNumber) / m_table.frameStep + 1);
    }
    return frames;
}

std::vector<FrameIndex> Takes::timeline(TakeIndex index) const {
    const Take& take = (*this)[index];
    const auto frameOf = [&](std::int64_t number) { return (number - take.firstNumber) / m_table.frameStep; };
    std::vector<FrameIndex> rows(frameOf(take.lastNumber) + 1, Column::noRow);
    for (FrameIndex row = m_cameras[index.camera].rows[take.end - 1]; row != Column::noRow;
         row = m_previous[row])
        rows[frameOf(m_table.numbers[row])] = row;
    return rows;
}

Takes Takes::withColumns(std::vector<Column> columns, std::vector<Column> notes) const {
    Takes takes = *this;
    takes.m_table.columns = std::move(columns);
    takes.m_table.notes = std::move(notes);
    return takes;
}

} // namespace camscope
