#include "scenes/render/text_panel.h"

#include "scenes/render/canvas.h"

#include <algorithm>

namespace camscope {
namespace {

constexpr qreal margin = 8;

} // namespace

TextPanel::TextPanel(Canvas& canvas, QStringList rows)
    : m_canvas(canvas), m_rows(std::move(rows)), m_rowHeight(canvas.textSize({}).height() + 2) {
    if (m_rows.isEmpty())
        return;
    for (const QString& row : m_rows) {
        if (row.contains('\t'))
            m_tabStop = std::max(m_tabStop, canvas.textSize(row.section('\t', 0, 0)).width() + 2 * margin);
    }
    qreal width = 0;
    for (const QString& row : m_rows)
        width = std::max(width, (row.contains('\t') ? m_tabStop : 0) +
                                    canvas.textSize(row.section('\t', -1)).width());
    m_rect = {margin, margin, width + 2 * margin,
              m_rowHeight * static_cast<qreal>(m_rows.size()) + 2 * margin};
}

void TextPanel::moveBeside(QPointF pixel, std::span<const QPointF> keptClear) {
    constexpr qreal gap = 20;
    const QSizeF room = m_canvas.bounds().size() - m_rect.size();
    std::vector<QRectF> places;
    for (const qreal y : {pixel.y() + gap, pixel.y() - gap - m_rect.height(), room.height(), 0.0}) {
        for (const qreal x : {pixel.x() + gap, pixel.x() - gap - m_rect.width()})
            places.emplace_back(
                QPointF(std::max(0.0, std::min(x, room.width())), std::max(0.0, std::min(y, room.height()))),
                m_rect.size());
    }
    m_rect = *std::ranges::min_element(places, {}, [&](const QRectF& place) {
        const QRectF around = place.adjusted(-margin, -margin, margin, margin);
        return std::pair(around.contains(pixel), std::ranges::count_if(keptClear, [&](QPointF each) {
                             return around.contains(each);
                         }));
    });
}

void TextPanel::paint() const {
    m_canvas.fill(m_rect, withOpacity({0x26, 0x2B, 0x34}, 0.88));
    QPointF at = m_rect.topLeft() + QPointF(margin, margin);
    for (const QString& row : m_rows) {
        m_canvas.text(at, row.section('\t', 0, 0), withOpacity(hue::white, 1));
        m_canvas.text(at + QPointF(m_tabStop, 0), row.section('\t', 1), withOpacity(hue::white, 0.75));
        at.ry() += m_rowHeight;
    }
}

} // namespace camscope
