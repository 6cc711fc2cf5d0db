#include "widgets/plots/curves.h"

#include "widgets/common/theme.h"
#include "widgets/timeline/time_axis.h"

#include <QPainter>

#include <cmath>

namespace camscope {
namespace {

constexpr int padding = 5;
constexpr double minPixelsForDots = 7;

/// The frames that show in the pixels from `left` up to `right`.
FrameRange framesUnder(const TimeAxis& axis, int left, int right) {
    const auto frameAt = [&](int x) { return axis.first() + (x - axis.left()) * axis.span() / axis.width(); };
    const FrameIndex first = axis.frameAt(left);
    return {first, std::max(first, static_cast<FrameIndex>(std::ceil(frameAt(right))) - 1)};
}

FrameRange framesInView(const TimeAxis& axis) {
    return framesUnder(axis, axis.left(), axis.left() + axis.width());
}

class CurvePainter {
public:
    CurvePainter(QPainter& painter, const TimeAxis& axis, const Extent& scale, const QRect& area)
        : m_painter(painter), m_axis(axis), m_scale(scale), m_area(area) {}

    void paintZeroLine() const {
        if (m_scale.low < 0 && m_scale.high > 0)
            m_painter.fillRect(m_area.left(), yOf(0), m_area.width(), 1, theme::dim.darker(250));
    }

    /// A bar in each column of pixels, over all that its frames hold. Zoomed in, the bars form steps.
    void paintBars(const Curve& curve) const {
        const int spread = curve.thickness / 2;
        FrameIndex previous = framesInView(m_axis).first;
        for (int x = m_area.left(); x <= m_area.right(); ++x) {
            const FrameRange frames = framesUnder(m_axis, x, x + 1);
            Extent extent = curve.extentOf(frames);
            if (extent.hasNonFinite)
                m_painter.fillRect(x - 1, m_area.top(), 3, 3, theme::colourOf({{}, hue::vermilion}));
            // The bar reaches back to where the last one ended, unless a gap lies between.
            if (!curve.extentOf({frames.first, frames.first}).isEmpty())
                extent.add(curve.extentOf({previous, previous}));
            previous = frames.last;
            if (extent.isEmpty())
                continue;
            const int top = yOf(extent.high) - spread;
            const int height = yOf(extent.low) + spread + 1 - top;
            const int sideways = height > curve.thickness ? spread : 0;
            m_painter.fillRect(x - sideways, top, 1 + 2 * sideways, height, curve.colour);
        }
    }

    void paintDots(const Curve& curve) const {
        if (m_axis.width() / m_axis.span() < minPixelsForDots)
            return;
        m_painter.setRenderHint(QPainter::Antialiasing);
        m_painter.setPen(Qt::NoPen);
        m_painter.setBrush(curve.colour);
        const double radius = 1.7 + curve.thickness / 2.0;
        const FrameRange frames = framesInView(m_axis);
        for (FrameIndex frame = frames.first; frame <= frames.last; ++frame) {
            if (const auto value = curve.at(frame); value && std::isfinite(value->number()))
                m_painter.drawEllipse(QPointF(m_axis.xOf(frame + 0.5), yOf(value->number()) + 0.5), radius,
                                      radius);
        }
        m_painter.setRenderHint(QPainter::Antialiasing, false);
    }

private:
    int yOf(double value) const {
        const double share =
            m_scale.high > m_scale.low ? (m_scale.high - value) / (m_scale.high - m_scale.low) : 0.5;
        const int room = m_area.height() - 1 - 2 * padding;
        return m_area.top() + padding + static_cast<int>(std::lround(std::clamp(share, 0.0, 1.0) * room));
    }

    QPainter& m_painter;
    const TimeAxis& m_axis;
    Extent m_scale;
    QRect m_area;
};

} // namespace

Extent extentInView(std::span<const Curve> curves, const TimeAxis& axis) {
    Extent extent;
    for (const Curve& curve : curves)
        extent.add(curve.extentOf(framesInView(axis)));
    return extent;
}

void paintCurves(QPainter& painter, std::span<const Curve> curves, const TimeAxis& axis, const Extent& scale,
                 const QRect& area) {
    painter.save();
    painter.setClipRect(area);
    const CurvePainter curvePainter(painter, axis, scale, area);
    curvePainter.paintZeroLine();
    for (std::size_t i = curves.size(); i-- > 0;) {
        curvePainter.paintBars(curves[i]);
        curvePainter.paintDots(curves[i]);
    }
    painter.restore();
}

} // namespace camscope
