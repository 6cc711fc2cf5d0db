#pragma once

#include "core/analysis/search/series.h"

#include <QColor>
#include <QRect>

class QPainter;

namespace camscope {

class TimeAxis;

/// One side of a plot.
struct Curve {
    Series series;
    FrameIndex offset = 0; ///< The series' frame is the axis's plus this.
    QColor colour;
    int thickness = 1;

    std::optional<Value> at(FrameIndex frame) const { return series.at(frame + offset); }
    Extent extentOf(FrameRange frames) const {
        return series.extentOf({frames.first + offset, frames.last + offset});
    }
};

/// Of all that `axis` has in view.
Extent extentInView(std::span<const Curve> curves, const TimeAxis& axis);

/// Fits `scale` to the height of `area`. The first curve is drawn on top.
void paintCurves(QPainter& painter, std::span<const Curve> curves, const TimeAxis& axis, const Extent& scale,
                 const QRect& area);

} // namespace camscope
