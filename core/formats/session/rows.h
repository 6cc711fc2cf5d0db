#pragma once

#include "camscope/model/column.h"
#include "camscope/model/field.h"
#include "core/formats/session/chunks.h"
#include "core/model/data/growing_column.h"

#include <functional>

namespace camscope::session {

/// Writes `rows` of `columns`, which are the recording's from `firstColumn` on, as one chunk or more.
/// `wrote` is told the number of rows in each.
void writeRows(ChunkWriter& file, std::uint8_t recording, std::span<const Column> columns,
               std::size_t firstColumn, FrameRange rows, const std::function<void(FrameIndex)>& wrote = {});

/// One column's share of a chunk of rows.
struct ColumnPart {
    std::uint8_t flags = 0;
    std::string_view planes{};
    std::string_view gaps{};
    std::string_view notations{};
    std::string_view texts{};
};

/// A column as it is read, block by block. Rows that no block gave become gaps.
class ColumnCells {
public:
    /// A value that could not be in a trace's column for `field` becomes a gap too. A log has no `field`.
    ColumnCells(std::string name, ValueType type, const Field* field, FrameIndex frameCount);

    /// Whether the part's cells are of this column's kind.
    bool suits(const ColumnPart& part) const;

    /// Rows that it has passed already are ignored.
    void add(FrameIndex firstRow, const ColumnPart& part);

    struct Result {
        Column column;
        std::vector<FrameRange> lost;
        std::optional<std::pair<FrameIndex, Value>> firstRefused;
    };

    Result finish() &&;

private:
    void loseUpTo(FrameIndex row);
    void addTexts(const ColumnPart& part);
    void addNumbers(const ColumnPart& part);
    void addGap();

    GrowingColumn m_cells;
    const Field* m_field;
    FrameIndex m_frameCount;
    bool m_hasNotations = false;
    std::vector<FrameRange> m_lost;
    std::optional<std::pair<FrameIndex, Value>> m_firstRefused;
};

/// Hands each of `columns` its part of `content`, or throws an Error if that is not such a block.
void readRows(const CellBlock& block, std::string_view content, std::span<ColumnCells> columns);

} // namespace camscope::session
