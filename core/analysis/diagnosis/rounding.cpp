#include "core/analysis/diagnosis/rounding.h"

#include "core/model/data/notation.h"

namespace camscope::diagnosis {
namespace {

/// Calls `visit` with a few thousand rows, from all over `count`. It starts at the third.
template <class Visit>
void forSomeRows(FrameIndex count, Visit visit) {
    for (FrameIndex row = 2; row < count; row += count / 8192 * 2 + 1)
        visit(row);
}

bool varies(const Column* column) {
    return std::ranges::adjacent_find(column->cells(), std::not_equal_to()) != column->cells().end() ||
           std::ranges::adjacent_find(column->wideCells(), std::not_equal_to()) != column->wideCells().end();
}

Rounding printedRounding(std::span<const Column* const> columns) {
    std::optional<int> decimals;
    int digits = 1;
    bool areFloats = true;
    for (const Column* column : columns) {
        areFloats = areFloats && column->type() == ValueType::Float;
        forSomeRows(column->size(), [&](FrameIndex row) {
            const Notation notation = isReal(column->type()) ? column->notationAt(row) : Notation::Integer;
            const double size = std::abs((*column)[row].number());
            if (column->isGap(row) || !std::isnormal(size))
                return;
            // A number that was never text is exact.
            const int own =
                hasDecimals(notation) || notation == Notation::Integer ? decimalsOf(notation) : 30;
            decimals = std::max(decimals.value_or(own), own);
            digits = std::max(digits, static_cast<int>(std::floor(std::log10(size))) + 1 + own);
        });
    }
    const double step = decimals ? std::pow(10.0, -*decimals) : 0;
    return {step, decimals ? step * std::pow(10.0, digits) : Rounding().coarserFrom,
            areFloats ? floatShare : 0};
}

/// The step of a grid coarser than `finest` that the values lie on, as fixed-point numbers do, or else 0.
/// Rounding to a grid bends each axis by one step at its own moments, whereas stutter bends all at once.
double gridOf(std::span<const Column* const> columns, double finest) {
    constexpr int minEvidence = 16;
    const auto bendOf = [](const Column* column, FrameIndex row) {
        return std::abs((*column)[row].number() - 2 * (*column)[row - 1].number() +
                        (*column)[row - 2].number());
    };
    double grid = std::numeric_limits<double>::infinity();
    forSomeRows(columns.front()->size(), [&](FrameIndex row) {
        for (const Column* column : columns) {
            if (const double bend = bendOf(column, row); bend > 8 * finest)
                grid = std::min(grid, bend);
        }
    });

    int offGrid = 0;
    std::vector<int> bentAlone(columns.size());
    forSomeRows(columns.front()->size(), [&](FrameIndex row) {
        std::size_t bent = 0;
        std::size_t last = 0;
        for (std::size_t i = 0; i < columns.size(); ++i) {
            const double steps = bendOf(columns[i], row) / grid;
            offGrid += steps < 8 && std::abs(steps - std::round(steps)) > 0.2 ? 1 : 0;
            if (steps > 0.5) {
                ++bent;
                last = i;
            }
        }
        bentAlone[last] += bent == 1 ? 1 : 0;
    });
    const auto axes = std::ranges::count_if(bentAlone, [](int count) { return count >= minEvidence; });
    return axes >= 2 && offGrid < minEvidence / 2 ? grid : 0;
}

} // namespace

double largestIn(std::span<const Column* const> columns) {
    double largest = 0;
    for (const Column* column : columns) {
        forSomeRows(column->size(), [&](FrameIndex row) {
            if (const double size = std::abs((*column)[row].number()); std::isfinite(size))
                largest = std::max(largest, size);
        });
    }
    return largest;
}

Rounding roundingOf(std::span<const Column* const> columns) {
    if (std::ranges::none_of(columns, varies))
        return {};
    const Rounding printed = printedRounding(columns);
    const double largest = largestIn(columns);
    const double grid = columns.size() > 1 ? gridOf(columns, printed.at(largest) + largest * 1e-15) : 0;
    return grid > 0 ? Rounding{.step = grid, .share = printed.share} : printed;
}

} // namespace camscope::diagnosis
