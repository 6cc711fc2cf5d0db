#include "widgets/common/legend_bar.h"

#include "widgets/common/qt_text.h"

#include <QMouseEvent>
#include <QPainter>
#include <QSettings>

namespace camscope {
namespace {

constexpr QPoint legendMargin{10, 3};
constexpr int swatchWidth = 16;
constexpr int textIndent = swatchWidth + 5;
constexpr int gap = 12;
constexpr const char* foldedKey = "window/legendFolded";

/// It is dark in both themes, so that its colours are those of the views.
constexpr QColor legendBacking{0x1B, 0x1F, 0x26};

QColor exactly(Colour colour) {
    return {colour.red, colour.green, colour.blue};
}

void paintSwatch(QPainter& painter, const LegendBar::Item& item, QPoint left) {
    const int dash = item.entry.dashed ? 4 : swatchWidth;
    QLinearGradient ramp(left, left + QPoint(swatchWidth, 0));
    for (std::size_t i = 0; i < item.ramp.size(); ++i)
        ramp.setColorAt(static_cast<double>(i) / static_cast<double>(item.ramp.size() - 1),
                        exactly(item.ramp[i]));
    for (int x = 0; x < swatchWidth; x += dash + 2)
        painter.fillRect(left.x() + x, left.y() - 1, dash, 4,
                         item.ramp.empty() ? QBrush(exactly(item.entry.colour)) : QBrush(ramp));
}

} // namespace

LegendBar::LegendBar(QWidget* parent)
    : QWidget(parent), m_isFolded(QSettings().value(foldedKey, true).toBool()) {
    setMouseTracking(true);
    setToolTip(tr("Click an entry to hide or show its layer"));
}

void LegendBar::setItems(std::vector<Item> items) {
    if (std::exchange(m_items, std::move(items)) != m_items)
        arrange();
}

QRect LegendBar::itemRect(std::string_view label) const {
    const std::size_t place =
        std::ranges::find(m_items, label, [](const Item& item) { return item.entry.label.text(); }) -
        m_items.begin();
    return place < m_places.size() ? m_places[place] : QRect();
}

void LegendBar::resizeEvent(QResizeEvent* /*event*/) {
    arrange();
}

void LegendBar::arrange() {
    const int rowHeight = fontMetrics().height() + 2;
    const int foldWidth = fontMetrics().horizontalAdvance(tr("%1 more").arg(88)) + legendMargin.x();
    m_places.clear();
    m_fold = {};
    QPoint at = legendMargin;
    for (const Item& item : m_items) {
        const int needed = textIndent + fontMetrics().horizontalAdvance(toQt(item.entry.label.text())) + 1;
        if (at.x() > legendMargin.x() && at.x() + needed > width() - (m_fold.isNull() ? foldWidth : 0)) {
            m_fold = {width() - foldWidth, legendMargin.y(), foldWidth - legendMargin.x() / 2, rowHeight};
            if (m_isFolded)
                break;
            at = {legendMargin.x(), at.y() + rowHeight};
        }
        m_places.emplace_back(at, QSize(needed, rowHeight));
        at.rx() += needed + gap;
    }
    setFixedHeight(at.y() + rowHeight + legendMargin.y());
    update();
}

void LegendBar::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), legendBacking);
    painter.setPen(exactly(hue::sky));
    painter.drawText(m_fold, Qt::AlignVCenter | Qt::AlignRight,
                     m_isFolded ? tr("%1 more").arg(m_items.size() - m_places.size()) : tr("Fold"));
    painter.setPen(exactly(hue::grey).lighter(120));
    for (std::size_t i = 0; i < m_places.size(); ++i) {
        const Item& item = m_items[i];
        QFont struck = font();
        struck.setStrikeOut(item.isHidden);
        painter.setFont(struck);
        painter.setOpacity(item.isHidden ? 0.45 : 1);
        paintSwatch(painter, item, {m_places[i].left(), m_places[i].center().y()});
        painter.drawText(m_places[i].adjusted(textIndent, 0, 0, 0), Qt::AlignVCenter,
                         toQt(item.entry.label.text()));
    }
}

const LegendBar::Item* LegendBar::switchAt(QPoint point) const {
    for (std::size_t i = 0; i < m_places.size(); ++i) {
        if (m_places[i].contains(point) && !m_items[i].layers.empty())
            return &m_items[i];
    }
    return nullptr;
}

void LegendBar::mouseMoveEvent(QMouseEvent* event) {
    setCursor(switchAt(event->pos()) != nullptr || m_fold.contains(event->pos()) ? Qt::PointingHandCursor
                                                                                 : Qt::ArrowCursor);
}

void LegendBar::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton)
        return;
    if (m_fold.contains(event->pos())) {
        m_isFolded = !m_isFolded;
        QSettings().setValue(foldedKey, m_isFolded);
        arrange();
    } else if (const Item* item = switchAt(event->pos())) {
        // A copy, since the receiver replaces the items.
        Q_EMIT switched(std::vector(item->layers), item->isHidden);
    }
}

} // namespace camscope
