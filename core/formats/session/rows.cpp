#include "core/formats/session/rows.h"

#include "camscope/base/error.h"

#include <algorithm>

namespace camscope::session {
namespace {

/// A damaged chunk costs all of its rows, so a chunk holds an eighth of them, from a second to a minute.
constexpr std::size_t shares = 8;
constexpr std::size_t minRows = 64;
constexpr std::size_t maxRows = 4096;
constexpr std::size_t maxCells = std::size_t{1} << 18U;
constexpr std::size_t cellBytes = sizeof(std::uint32_t);

/// Folds the sign into the lowest bit, so that a small step either way has zeros in its high bytes.
std::uint32_t folded(std::uint32_t step) {
    return (step << 1U) ^ (0U - (step >> 31U));
}

std::uint32_t unfolded(std::uint32_t word) {
    return (word >> 1U) ^ (0U - (word & 1U));
}

void appendColumn(std::string& content, const Column& column, FrameIndex first, FrameIndex count) {
    std::string gaps;
    for (FrameIndex row = first; column.hasGaps() && row < first + count; ++row)
        gaps += static_cast<char>(column.isGap(row));
    const bool hasGaps = gaps.find('\1') != std::string::npos;
    content += static_cast<char>(hasGaps);

    const auto cells = column.cells().subspan(first, count);
    const std::size_t size = cells.size();
    content.resize(content.size() + size * cellBytes);
    char* const planes = &content[content.size() - size * cellBytes];
    std::uint32_t previous = 0;
    for (std::size_t row = 0; row < size; ++row) {
        const std::uint32_t cell = cells[row];
        const std::uint32_t word = folded(cell - previous);
        previous = cell;
#pragma GCC unroll 4
        for (std::size_t plane = 0; plane < cellBytes; ++plane)
            planes[plane * size + row] = static_cast<char>(word >> (8 * plane));
    }
    if (hasGaps)
        content += gaps;
}

/// Recorded state is whatever was logged, NaN included, but a rig is never fed what it does not accept.
bool isAllowed(Value value, const Field* field) {
    if (value.type() == ValueType::Flag && value.bits() > 1)
        return false;
    return field == nullptr || field->kind == FieldKind::State || field->accepts(value);
}

} // namespace

void writeRows(ChunkWriter& file, std::uint8_t recording, std::span<const Column> columns,
               std::size_t firstColumn, FrameRange rows, const std::function<void(FrameIndex)>& wrote) {
    const std::size_t share =
        std::clamp(static_cast<std::size_t>(rows.last - rows.first + 1) / shares, minRows, maxRows);
    const auto most =
        static_cast<FrameIndex>(std::min(share, maxCells / std::max<std::size_t>(columns.size(), 1)));
    std::string content;
    for (FrameIndex first = rows.first; first <= rows.last; first += most) {
        const FrameIndex count = std::min(most, rows.last - first + 1);
        content.clear();
        for (const Column& column : columns)
            appendColumn(content, column, first, count);
        const CellBlock block{static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(count),
                              static_cast<std::uint16_t>(firstColumn),
                              static_cast<std::uint16_t>(columns.size())};
        file.write({ChunkKind::Rows, recording, block}, content);
        if (wrote)
            wrote(count);
    }
}

ColumnCells::ColumnCells(FrameIndex frameCount) : m_frameCount(static_cast<std::size_t>(frameCount)) {
    m_cells.reserve(m_frameCount);
}

void ColumnCells::add(std::size_t firstRow, std::string_view planes, std::string_view gaps) {
    if (firstRow < m_cells.size())
        return;
    loseUpTo(firstRow);
    const std::size_t size = planes.size() / cellBytes;
    m_cells.resize(firstRow + size);
    std::uint32_t cell = 0;
    for (std::size_t row = 0; row < size; ++row) {
        std::uint32_t word = 0;
#pragma GCC unroll 4
        for (std::size_t plane = 0; plane < cellBytes; ++plane)
            word |= std::uint32_t{static_cast<std::uint8_t>(planes[plane * size + row])} << (8 * plane);
        cell += unfolded(word);
        m_cells[firstRow + row] = cell;
    }
    for (std::size_t row = 0; row < gaps.size(); ++row) {
        if (gaps[row] != 0)
            markGap(firstRow + row);
    }
}

void ColumnCells::loseUpTo(std::size_t row) {
    const std::size_t first = m_cells.size();
    if (row == first)
        return;
    m_lost.push_back({static_cast<FrameIndex>(first), static_cast<FrameIndex>(row - 1)});
    m_cells.resize(row, m_cells.empty() ? 0 : m_cells.back());
    markGap(first);
    std::fill_n(m_gaps.begin() + m_lost.back().first, row - first, true);
}

void ColumnCells::markGap(std::size_t row) {
    if (m_gaps.empty())
        m_gaps.resize(m_frameCount);
    m_gaps[row] = true;
}

ColumnCells::Result ColumnCells::finish(std::string name, ValueType type, const Field* field) && {
    loseUpTo(m_frameCount);
    std::uint32_t held = field != nullptr ? field->defaultValue.bits() : 0;
    if (!m_lost.empty() && m_lost.front().first == 0)
        std::fill_n(m_cells.begin(), m_lost.front().last + 1, held);

    std::optional<std::pair<FrameIndex, Value>> firstRefused;
    const bool takesAnyBits =
        type != ValueType::Flag && (field == nullptr || field->kind == FieldKind::State);
    for (std::size_t row = 0; !takesAnyBits && row < m_cells.size(); ++row) {
        const Value value(type, m_cells[row]);
        if (value.bits() == held || isAllowed(value, field)) {
            held = value.bits();
            continue;
        }
        if (!firstRefused)
            firstRefused = {static_cast<FrameIndex>(row), value};
        m_cells[row] = held;
        markGap(row);
    }
    return {{std::move(name), type, std::move(m_cells), m_gaps}, std::move(m_lost), firstRefused};
}

void readRows(const CellBlock& block, std::string_view content, std::span<ColumnCells> columns) {
    const auto take = [&](std::size_t count) {
        if (content.size() < count)
            throw Error("it has fewer cells than its header says");
        const std::string_view taken = content.substr(0, count);
        content.remove_prefix(count);
        return taken;
    };
    std::vector<std::pair<std::string_view, std::string_view>> parts;
    for (std::size_t i = 0; i < block.columnCount; ++i) {
        const bool hasGaps = take(1).front() != 0;
        const std::string_view planes = take(block.rowCount * cellBytes);
        parts.emplace_back(planes, take(hasGaps ? block.rowCount : 0));
    }
    if (!content.empty())
        throw Error("it has more cells than its header says");

    // A column whose description was lost has nowhere to go.
    for (std::size_t i = 0; i < parts.size() && block.firstColumn + i < columns.size(); ++i)
        columns[block.firstColumn + i].add(block.firstRow, parts[i].first, parts[i].second);
}

} // namespace camscope::session
