#pragma once

#include "core/model/camera/camera_parts.h"
#include "core/model/data/growing_column.h"

namespace camscope {

/// A column of doubles that are worked out a row at a time.
class ComputedColumn {
public:
    explicit ComputedColumn(std::string name) : m_cells(std::move(name), ValueType::Double) {}

    void append(double number, bool isGap = false) {
        if (isGap)
            m_cells.appendGap();
        else
            m_cells.append(Value::ofDouble(number + 0.0).wideBits()); // Adding 0 turns -0 into 0.
    }

    void reserve(FrameIndex rows) { m_cells.reserve(static_cast<std::size_t>(rows)); }
    Column finish() const { return m_cells.snapshot(); }

private:
    GrowingColumn m_cells;
};

/// Three of those, under our names for a part of a camera.
struct ComputedVector {
    std::array<ComputedColumn, 3> axes;

    explicit ComputedVector(CameraPart part)
        : axes{ComputedColumn(infoOf(part).columnName(0)), ComputedColumn(infoOf(part).columnName(1)),
               ComputedColumn(infoOf(part).columnName(2))} {}

    void append(Point point, bool isGap = false) {
        axes[0].append(point.x, isGap);
        axes[1].append(point.y, isGap);
        axes[2].append(point.z, isGap);
    }
};

} // namespace camscope
