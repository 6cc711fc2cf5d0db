#include "core/analysis/compare/quaternion_signs.h"

#include "core/model/camera/logged_camera.h"
#include "core/model/data/growing_column.h"

#include <algorithm>
#include <cmath>

namespace camscope {
namespace {

/// A zero takes the sign of `other`, since a program may print it either way.
Value negated(Value value, Value other) {
    if (!isReal(value.type())) {
        const std::uint64_t bits = 0 - value.wideBits();
        return {value.type(), isWide(value.type()) ? bits : static_cast<std::uint32_t>(bits)};
    }
    const double number = value.number() == 0 ? std::copysign(0.0, other.number()) : -value.number();
    return Value::ofDouble(number).narrowedTo(value.type());
}

Column withSigns(const ColumnPair& pair, const std::vector<bool>& isTurned, FrameIndex rowOffset) {
    GrowingColumn cells(pair.b.name(), pair.b.type());
    for (FrameIndex row = 0; row < pair.b.size(); ++row) {
        const Value value = isTurned[row] ? negated(pair.b[row], pair.a[row - rowOffset]) : pair.b[row];
        cells.append(value.wideBits(), pair.b.notationAt(row));
        if (pair.b.isGap(row))
            cells.markGap();
    }
    return cells.snapshot();
}

} // namespace

void matchQuaternionSigns(const Comparison& comparison, std::vector<ColumnPair>& pairs) {
    const CameraLayout layout = logged::layoutOf(*comparison.a);
    std::vector<ColumnPair*> parts;
    for (ColumnPair& pair : pairs) {
        if (layout.has(CameraPart::Quaternion) && pair.b.type() != ValueType::Text &&
            std::ranges::count(layout.columns.at(CameraPart::Quaternion), pair.a.name()) > 0)
            parts.push_back(&pair);
    }
    if (parts.size() != 4)
        return;
    std::vector<bool> isTurned(comparison.b->frameCount);
    for (FrameIndex row = comparison.shared.first; row <= comparison.shared.last; ++row) {
        double product = 0;
        for (const ColumnPair* part : parts)
            product += part->a[row].number() * part->b[row + comparison.rowOffset].number();
        isTurned[row + comparison.rowOffset] = product < 0;
    }
    if (std::ranges::count(isTurned, true) == 0)
        return;
    for (ColumnPair* part : parts)
        part->b = withSigns(*part, isTurned, comparison.rowOffset);
}

} // namespace camscope
