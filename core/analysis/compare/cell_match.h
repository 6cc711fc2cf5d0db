#pragma once

#include "camscope/analysis/compare.h"

/// When two cells hold the same value (docs/reference/comparing.md). It depends on the cells alone, and on
/// what hex stands for in their column: never on the type that either column happens to have.
namespace camscope {

/// A cell with its notation. One that is a number in a column of text is given as that number.
struct ReadCell {
    Value value;
    Notation notation = Notation::None;
    std::string_view text{}; ///< Only if `value` is of type Text.
};

ReadCell readCell(const Column& column, FrameIndex row);

/// How far apart two cells are that are not gaps. Nothing if they hold the same value.
std::optional<double> errorAt(const ColumnPair& pair, FrameIndex rowA, FrameIndex rowB);

inline bool isTolerated(const ColumnPair& pair, double error) {
    return pair.takesTolerance && pair.tolerance.limit && error <= *pair.tolerance.limit;
}

inline bool cellsMatch(const ColumnPair& pair, FrameIndex rowA, FrameIndex rowB) {
    const std::optional<double> error = errorAt(pair, rowA, rowB);
    return !error || isTolerated(pair, *error);
}

Difference differenceAt(const ColumnPair& pair, FrameIndex rowA, FrameIndex rowB);

} // namespace camscope
