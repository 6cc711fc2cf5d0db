#include "widgets/common/legend_bar.h"

#include "widgets/common/theme.h"

#include <QPainter>

namespace camscope {
namespace {

constexpr QPoint legendMargin{10, 4};
constexpr int swatchWidth = 16;
constexpr int textIndent = swatchWidth + 5;
constexpr int gap = 12;

} // namespace

void LegendBar::setEntries(std::vector<LegendEntry> legendEntries) {
    m_legendEntries = std::move(legendEntries);
    arrange();
}

void LegendBar::resizeEvent(QResizeEvent* /*event*/) {
    arrange();
}

void LegendBar::arrange() {
    const int rowHeight = fontMetrics().height() + 2;
    m_places.clear();
    QPoint at = legendMargin;
    for (const LegendEntry& legendEntry : m_legendEntries) {
        const int needed = textIndent + fontMetrics().horizontalAdvance(toQt(legendEntry.label.text())) + 1;
        if (at.x() > legendMargin.x() && at.x() + needed > width())
            at = {legendMargin.x(), at.y() + rowHeight};
        m_places.emplace_back(at, QSize(needed, rowHeight));
        at.rx() += needed + gap;
    }
    setFixedHeight(at.y() + rowHeight + legendMargin.y());
    update();
}

void LegendBar::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setPen(theme::dim);
    for (std::size_t i = 0; i < m_places.size(); ++i) {
        const LegendEntry& legendEntry = m_legendEntries[i];
        const QRect& place = m_places[i];
        const int dash = legendEntry.dashed ? 4 : swatchWidth;
        for (int x = 0; x < swatchWidth; x += dash + 2)
            painter.fillRect(place.left() + x, place.center().y() - 1, dash, 4, theme::colourOf(legendEntry));
        painter.drawText(place.adjusted(textIndent, 0, 0, 0), Qt::AlignVCenter,
                         toQt(legendEntry.label.text()));
    }
}

} // namespace camscope
