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

/// What a plot of these curves spans from bottom to top, for what `axis` has in view. Spikes may reach past
/// it.
Extent scaleFor(std::span<const Curve> curves, const TimeAxis& axis);

/// The row of pixels for `value` in a plot that fills `area`.
int plotY(double value, const Extent& scale, const QRect& area);

/// Fits `scale` to the height of `area`. The first curve is drawn on top.
void paintCurves(QPainter& painter, std::span<const Curve> curves, const TimeAxis& axis, const Extent& scale,
                 const QRect& area);

} // namespace camscope
