#include "widgets/plots/curves.h"

#include "core/analysis/search/plot_scale.h"
#include "widgets/common/qt_text.h"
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

    /// An arrow wherever a curve leaves the scale, and beside the farthest each way, its value.
    void paintSpikes(const Curve& curve, bool isUp) {
        const int edge = isUp ? m_area.top() : m_area.bottom();
        const int inward = isUp ? padding : -padding;
        double farthest = isUp ? m_scale.high : m_scale.low;
        std::optional<int> farthestAt;
        m_painter.setPen(Qt::NoPen);
        m_painter.setBrush(curve.colour);
        for (int x = m_area.left(); x <= m_area.right(); ++x) {
            const Extent extent = curve.extentOf(framesUnder(m_axis, x, x + 1));
            if (isUp ? extent.high <= m_scale.high : extent.low >= m_scale.low)
                continue;
            m_painter.drawPolygon(QPolygon({{x, edge}, {x + 4, edge + inward}, {x - 3, edge + inward}}));
            if (isUp ? extent.high > farthest : extent.low < farthest) {
                farthest = isUp ? extent.high : extent.low;
                farthestAt = x;
            }
        }
        if (!farthestAt)
            return;
        const QString text = toQt(tickText(farthest, {}));
        const QSize size = m_painter.fontMetrics().size(0, text);
        const bool fitsRight = *farthestAt + 7 + size.width() < m_area.right();
        QRect place({*farthestAt + (fitsRight ? 7 : -7 - size.width()), isUp ? edge : edge - size.height()},
                    size);
        while (m_labelled.intersects(place))
            place.translate(0, isUp ? size.height() : -size.height());
        m_labelled += place;
        m_painter.setPen(curve.colour);
        m_painter.drawText(place, text);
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
    int yOf(double value) const { return plotY(value, m_scale, m_area); }

    QPainter& m_painter;
    const TimeAxis& m_axis;
    Extent m_scale;
    QRect m_area;
    QRegion m_labelled; ///< Where the values of spikes are written already.
};

} // namespace

Extent scaleFor(std::span<const Curve> curves, const TimeAxis& axis) {
    std::vector<Extent> columns(axis.width());
    for (int x = 0; x < axis.width(); ++x) {
        for (const Curve& curve : curves)
            columns[x].add(curve.extentOf(framesUnder(axis, axis.left() + x, axis.left() + x + 1)));
    }
    return scaleWithoutSpikes(columns);
}

int plotY(double value, const Extent& scale, const QRect& area) {
    const double share = scale.high > scale.low ? (scale.high - value) / (scale.high - scale.low) : 0.5;
    const int room = area.height() - 1 - 2 * padding;
    return area.top() + padding + static_cast<int>(std::lround(std::clamp(share, 0.0, 1.0) * room));
}

void paintCurves(QPainter& painter, std::span<const Curve> curves, const TimeAxis& axis, const Extent& scale,
                 const QRect& area) {
    painter.save();
    painter.setClipRect(area);
    CurvePainter curvePainter(painter, axis, scale, area);
    for (std::size_t i = curves.size(); i-- > 0;) {
        curvePainter.paintBars(curves[i]);
        curvePainter.paintDots(curves[i]);
        for (const bool isUp : {true, false})
            curvePainter.paintSpikes(curves[i], isUp);
    }
    painter.restore();
}

} // namespace camscope
