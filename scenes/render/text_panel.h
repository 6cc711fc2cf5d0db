#pragma once

#include <QRectF>
#include <QStringList>

#include <span>

namespace camscope {

class Canvas;

/// Rows of text on a backing, at first in the top left corner. A tab in a row starts a second column.
class TextPanel {
public:
    TextPanel(Canvas& canvas, QStringList rows);

    /// Empty if there are no rows.
    const QRectF& rect() const { return m_rect; }

    /// Goes beside `pixel`, to the corner where it fits and covers the fewest of `keptClear`.
    void moveBeside(QPointF pixel, std::span<const QPointF> keptClear);
    void moveBy(QPointF offset) { m_rect.translate(offset); }

    void paint() const;

private:
    Canvas& m_canvas;
    QStringList m_rows;
    QRectF m_rect;
    qreal m_rowHeight;
    qreal m_tabStop = 0;
};

} // namespace camscope
