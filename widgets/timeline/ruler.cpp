#include "widgets/timeline/ruler.h"

#include "widgets/common/field_text.h"
#include "widgets/common/theme.h"
#include "widgets/timeline/time_axis.h"

#include <QPainter>
#include <QWidget>

#include <cmath>

namespace camscope {
namespace {

constexpr int rulerRowHeight = 16;

} // namespace

int Ruler::height() const {
    const bool hasOwnNumbers = m_recording && m_recording->source.ownFrameOffset;
    return (1 + (hasOwnNumbers ? 1 : 0) + (m_timebase.hasClock() ? 1 : 0)) * rulerRowHeight + 3;
}

void Ruler::paint(QPainter& painter, const TimeAxis& axis, const QWidget& canvas) const {
    painter.setPen(theme::dim);
    const FrameIndex step = axis.tickStep();
    const auto paintScale = [&](const QString& title, int top, FrameIndex offset, bool isStepped) {
        painter.drawText(QRect(10, top, axis.left(), rulerRowHeight), Qt::AlignVCenter, title);
        const auto first = static_cast<FrameIndex>(std::ceil((axis.first() - 0.5 + offset) / step)) * step;
        for (FrameIndex number = first; number - offset + 0.5 < axis.first() + axis.span(); number += step) {
            const int x = static_cast<int>(axis.xOf(number - offset + 0.5));
            const QString text = QString::number(isStepped ? m_recording->numberOf(number) : number);
            painter.fillRect(x, top + 3, 1, rulerRowHeight - 4, canvas.palette().light());
            if (x + 4 + canvas.fontMetrics().horizontalAdvance(text) < canvas.width())
                painter.drawText(QRect(x + 4, top, TimeAxis::tickSpacing, rulerRowHeight), Qt::AlignVCenter,
                                 text);
        }
    };
    const auto [title, ownTitle] = frameTitles(*m_recording);
    paintScale(title, 2, 0, false);
    // A counter that goes up by more than 1 has its marks under those of the rows.
    const bool isStepped = m_recording->frameStep != 1;
    if (const auto offset = m_recording->source.ownFrameOffset)
        paintScale(ownTitle, 2 + rulerRowHeight, isStepped ? 0 : *offset, isStepped);
    if (m_timebase.hasClock())
        paintClock(painter, axis, canvas);
}

void Ruler::paintClock(QPainter& painter, const TimeAxis& axis, const QWidget& canvas) const {
    const int top = height() - rulerRowHeight - 1;
    painter.drawText(QRect(10, top, axis.left(), rulerRowHeight), Qt::AlignVCenter, QObject::tr("Time"));
    const double start = m_timebase.secondsAt(static_cast<FrameIndex>(axis.first()));
    const double end = m_timebase.secondsAt(static_cast<FrameIndex>(axis.first() + axis.span()));
    const double step = roundSeconds((end - start) * TimeAxis::tickSpacing / axis.width());
    int clearFrom = axis.left();
    for (auto tick = std::llround(std::ceil(start / step)); static_cast<double>(tick) * step < end; ++tick) {
        const double seconds = static_cast<double>(tick) * step;
        const FrameIndex frame = m_timebase.frameAt(seconds);
        const double shown = m_timebase.secondsAt(frame);
        const int x = static_cast<int>(
            axis.xOf(frame + 0.5 + (seconds - shown) / (m_timebase.secondsAt(frame + 1) - shown)));
        const QString text = clockText(seconds, step < 1 ? 2 : 0);
        const int right = x + 4 + canvas.fontMetrics().horizontalAdvance(text);
        // The ticks of a long frame crowd together.
        if (x < clearFrom || right >= canvas.width())
            continue;
        painter.fillRect(x, top + 3, 1, rulerRowHeight - 4, canvas.palette().light());
        painter.drawText(QRect(x + 4, top, right - x, rulerRowHeight), Qt::AlignVCenter, text);
        clearFrom = right + 6;
    }
}

} // namespace camscope
