#pragma once

#include "camscope/model/column.h"
#include "camscope/model/field.h"
#include "core/formats/session/chunks.h"

#include <functional>

namespace camscope::session {

/// Writes `rows` of `columns`, which are the recording's from `firstColumn` on, as one chunk or more.
/// `wrote` is told the number of rows in each.
void writeRows(ChunkWriter& file, std::uint8_t recording, std::span<const Column> columns,
               std::size_t firstColumn, FrameRange rows, const std::function<void(FrameIndex)>& wrote = {});

/// A column as it is read, block by block. Rows that no block gave become gaps.
class ColumnCells {
public:
    explicit ColumnCells(FrameIndex frameCount);

    /// Takes one column's part of a block. Rows that it has passed already are ignored.
    void add(std::size_t firstRow, std::string_view planes, std::string_view gaps);

    struct Result {
        Column column;
        std::vector<FrameRange> lost;
        std::optional<std::pair<FrameIndex, Value>> firstRefused;
    };

    /// A value that could not be in a trace's column for `field` becomes a gap too. A log has no `field`.
    Result finish(std::string name, ValueType type, const Field* field) &&;

private:
    void loseUpTo(std::size_t row);
    void markGap(std::size_t row);

    std::size_t m_frameCount;
    std::vector<std::uint32_t> m_cells;
    std::vector<bool> m_gaps; ///< Empty until the first.
    std::vector<FrameRange> m_lost;
};

/// Hands each of `columns` its part of `content`, or throws an Error if that is not such a block.
void readRows(const CellBlock& block, std::string_view content, std::span<ColumnCells> columns);

} // namespace camscope::session
