#pragma once

#include "core/formats/log/column_builder.h"
#include "core/formats/log/row_reader.h"

namespace camscope {

/// A file's cells by column, before they are named and put in frame order.
struct Table {
    std::optional<std::size_t> frameColumn;
    std::vector<ColumnBuilder> columns; ///< One for each name in the header. The frame column's stays empty.
    FrameNumbers frames;
    std::vector<std::vector<std::string>> firstRows;
    std::vector<std::string> warnings;
};

/// What a trace and a log with no rig do differently while their rows are read.
struct TableRules {
    std::optional<std::size_t> frameColumn;
    std::function<ColumnBuilder(std::size_t column)> makeColumn;
    std::function<void(std::int64_t frame)> checkRow{};
};

/// Reads all of `rows`. Throws an Error that names the line, the column and the cause.
Table readTable(RowReader& rows, const TableRules& rules);

/// "'a', 'b', 'c' and 9 more".
std::string listOfNames(std::span<const std::string> names);

} // namespace camscope
